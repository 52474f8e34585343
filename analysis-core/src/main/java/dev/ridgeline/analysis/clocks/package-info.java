/** Pairs collectives across ranks, and puts the ranks on one clock by them. */
@NullMarked
package dev.ridgeline.analysis.clocks;

import org.jspecify.annotations.NullMarked;
