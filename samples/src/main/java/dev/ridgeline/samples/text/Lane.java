package dev.ridgeline.samples.text;

/** A thread of a process in the timeline. */
record Lane(long pid, long tid) {}
