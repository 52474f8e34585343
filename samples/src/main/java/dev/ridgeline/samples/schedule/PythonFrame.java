package dev.ridgeline.samples.schedule;

/** A Python call on the main thread. The parent's id is 0 for an outermost frame. */
public record PythonFrame(String name, Span span, long id, long parentId) {}
