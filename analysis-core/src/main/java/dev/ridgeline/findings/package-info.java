/** Rules that say what costs a run time, and what to do about it. */
@NullMarked
package dev.ridgeline.findings;

import org.jspecify.annotations.NullMarked;
