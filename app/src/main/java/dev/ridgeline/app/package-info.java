/** Internal. The program's entry point, which joins the command line to the window. */
@NullMarked
package dev.ridgeline.app;

import org.jspecify.annotations.NullMarked;
