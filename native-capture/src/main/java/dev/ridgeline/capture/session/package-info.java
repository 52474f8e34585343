/** Internal. One capture from start to end: check, record, parse on the target, download. */
@NullMarked
package dev.ridgeline.capture.session;

import org.jspecify.annotations.NullMarked;
