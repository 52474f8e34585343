/** Internal. The Query view: SQL over the open run. */
@NullMarked
package dev.ridgeline.ui.query;

import org.jspecify.annotations.NullMarked;
