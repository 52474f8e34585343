/** Internal. The open run, and the one selection that all its views share. Times count from the run's origin. */
@NullMarked
package dev.ridgeline.ui.run;

import org.jspecify.annotations.NullMarked;
