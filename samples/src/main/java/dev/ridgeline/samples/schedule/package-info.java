/** Internal. Plays a job step by step on simulated hosts and devices. It knows no file format. */
@NullMarked
package dev.ridgeline.samples.schedule;

import org.jspecify.annotations.NullMarked;
