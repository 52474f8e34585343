package dev.ridgeline.ui.run;

/** One slice of one capture. */
public record SliceRef(String capture, int slice) {}
