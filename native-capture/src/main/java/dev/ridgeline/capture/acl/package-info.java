/** Internal. CANN's C libraries, through JNA. They see and record only the process that loads them. */
@NullMarked
package dev.ridgeline.capture.acl;

import org.jspecify.annotations.NullMarked;
