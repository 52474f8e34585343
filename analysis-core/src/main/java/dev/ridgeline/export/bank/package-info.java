/** Internal. Writes fusion plans into CANN's knowledge bank. */
@NullMarked
package dev.ridgeline.export.bank;

import org.jspecify.annotations.NullMarked;
