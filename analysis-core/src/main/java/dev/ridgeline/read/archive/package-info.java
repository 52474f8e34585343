/** Internal. Unpacks the files of zip and tar archives that could belong to a profile, and only ever into one folder. */
@NullMarked
package dev.ridgeline.read.archive;

import org.jspecify.annotations.NullMarked;
