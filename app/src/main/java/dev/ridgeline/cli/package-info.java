/** Internal. The command line. Results go to standard output and all else to standard error; it never loads JavaFX. */
@NullMarked
package dev.ridgeline.cli;

import org.jspecify.annotations.NullMarked;
