/** Two runs side by side. */
@NullMarked
package dev.ridgeline.analysis.compare;

import org.jspecify.annotations.NullMarked;
