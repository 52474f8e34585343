/** Internal. SQL over runs: the sandboxed DuckDB session, and the scans that feed it. */
@NullMarked
package dev.ridgeline.query;

import org.jspecify.annotations.NullMarked;
