/** Internal. The vendor's side files: CSV tables, also as spreadsheets save them, and its communication summary. */
@NullMarked
package dev.ridgeline.read.table;

import org.jspecify.annotations.NullMarked;
