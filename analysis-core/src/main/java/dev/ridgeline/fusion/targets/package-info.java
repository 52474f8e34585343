/** Internal. Each framework's setting. A target solves again under its own limits, and then plays what its own text would do. */
@NullMarked
package dev.ridgeline.fusion.targets;

import org.jspecify.annotations.NullMarked;
