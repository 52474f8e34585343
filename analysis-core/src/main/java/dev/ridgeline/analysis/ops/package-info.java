/** Summarises operator test results, compares them with a baseline, and finds them among a model's kernels. */
@NullMarked
package dev.ridgeline.analysis.ops;

import org.jspecify.annotations.NullMarked;
