/** Internal. Files and streams: reading sources with progress, replacing files safely, and character encodings. */
@NullMarked
package dev.ridgeline.io;

import org.jspecify.annotations.NullMarked;
