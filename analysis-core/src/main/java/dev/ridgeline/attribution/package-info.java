/** Internal. Whose code something belongs to: its operator, its module and its line. */
@NullMarked
package dev.ridgeline.attribution;

import org.jspecify.annotations.NullMarked;
