/** Internal. Imports that run behind the window. */
@NullMarked
package dev.ridgeline.ui.imports;

import org.jspecify.annotations.NullMarked;
