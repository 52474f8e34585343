/** Internal. Where capture meets analysis, for the command line and the window alike. */
@NullMarked
package dev.ridgeline.bridge;

import org.jspecify.annotations.NullMarked;
