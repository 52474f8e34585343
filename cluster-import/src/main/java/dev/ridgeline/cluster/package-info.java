/** Internal. Batch import on Apache Spark, which the cluster provides. */
@NullMarked
package dev.ridgeline.cluster;

import org.jspecify.annotations.NullMarked;
