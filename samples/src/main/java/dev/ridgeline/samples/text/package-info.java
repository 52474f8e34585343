/** Internal. Writes one rank of a schedule as a torch_npu text export. */
@NullMarked
package dev.ridgeline.samples.text;

import org.jspecify.annotations.NullMarked;
