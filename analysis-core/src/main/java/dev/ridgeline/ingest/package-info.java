/** Internal. Runs discovery, reading, storing and analysis for a batch of paths. Only the facade calls it. */
@NullMarked
package dev.ridgeline.ingest;

import org.jspecify.annotations.NullMarked;
