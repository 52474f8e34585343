/**
 * Internal. Turns paths into captures: format, rank, role and files. It goes by content and known file names, never by
 * a folder's name, and reads no bulk data.
 */
@NullMarked
package dev.ridgeline.discover;

import org.jspecify.annotations.NullMarked;
