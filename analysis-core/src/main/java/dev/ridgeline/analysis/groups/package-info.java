/** Internal. A job's communication groups: their ranks, the pipeline stages and layout that follow, and their traffic. */
@NullMarked
package dev.ridgeline.analysis.groups;

import org.jspecify.annotations.NullMarked;
