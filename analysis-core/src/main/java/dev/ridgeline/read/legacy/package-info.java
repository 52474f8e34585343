/** Internal. The timeline of MindSpore's old folder, which names no lane and counts time from an origin of its own. */
@NullMarked
package dev.ridgeline.read.legacy;

import org.jspecify.annotations.NullMarked;
