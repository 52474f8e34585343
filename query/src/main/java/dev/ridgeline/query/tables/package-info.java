/** Internal. The tables that SQL can read. It does not load DuckDB. */
@NullMarked
package dev.ridgeline.query.tables;

import org.jspecify.annotations.NullMarked;
