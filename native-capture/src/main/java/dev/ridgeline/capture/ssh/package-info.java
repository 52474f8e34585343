/** Internal. A target behind an SSH server, reached as OpenSSH's client would reach it. */
@NullMarked
package dev.ridgeline.capture.ssh;

import org.jspecify.annotations.NullMarked;
