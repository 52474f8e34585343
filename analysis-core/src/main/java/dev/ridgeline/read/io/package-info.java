/** Internal. What all readers need: bytes from a file, exact numbers, arguments as JSON. */
@NullMarked
package dev.ridgeline.read.io;

import org.jspecify.annotations.NullMarked;
