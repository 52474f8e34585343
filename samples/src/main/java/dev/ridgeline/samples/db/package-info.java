/** Internal. Writes one rank of a schedule as a torch_npu database export. */
@NullMarked
package dev.ridgeline.samples.db;

import org.jspecify.annotations.NullMarked;
