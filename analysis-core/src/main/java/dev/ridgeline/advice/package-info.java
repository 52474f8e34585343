/**
 * Internal. From analysed steps to fusion advice: the gradients, a cost fitted with waiting left out, and a verdict.
 * The current split is always replayed under that cost first, and a gain is only ever measured against the replay.
 */
@NullMarked
package dev.ridgeline.advice;

import org.jspecify.annotations.NullMarked;
