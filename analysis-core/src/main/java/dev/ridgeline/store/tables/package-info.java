/** Internal. The tables of a stored capture: one enum for each file, one constant for each column. */
@NullMarked
package dev.ridgeline.store.tables;

import org.jspecify.annotations.NullMarked;
