/** Internal. Joins the results of all captures of a run, filtered by rank, step and role. */
@NullMarked
package dev.ridgeline.analysis.run;

import org.jspecify.annotations.NullMarked;
