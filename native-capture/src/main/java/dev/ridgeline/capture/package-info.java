/**
 * The offered API for JVM programs that run NPU work: {@link dev.ridgeline.capture.RoleProfiler} and its settings. Every
 * package below this one is internal.
 */
@NullMarked
package dev.ridgeline.capture;

import org.jspecify.annotations.NullMarked;
