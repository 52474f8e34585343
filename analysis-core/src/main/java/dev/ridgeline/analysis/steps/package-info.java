/** Internal. Finds the steps of a capture, and splits each step's time into computing, communication and idle time. */
@NullMarked
package dev.ridgeline.analysis.steps;

import org.jspecify.annotations.NullMarked;
