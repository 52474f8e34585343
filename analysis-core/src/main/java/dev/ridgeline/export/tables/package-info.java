/** Internal. The columns of each result table. */
@NullMarked
package dev.ridgeline.export.tables;

import org.jspecify.annotations.NullMarked;
