/** Internal. Sorting in bounded memory. Every grouping and join of an import is a sort here and a merge afterwards. */
@NullMarked
package dev.ridgeline.store.spill;

import org.jspecify.annotations.NullMarked;
