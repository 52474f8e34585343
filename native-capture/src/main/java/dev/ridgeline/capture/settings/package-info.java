/** Internal. What a user can ask of a capture. The command line's flags, the window's form and saved profiles all come from it. */
@NullMarked
package dev.ridgeline.capture.settings;

import org.jspecify.annotations.NullMarked;
