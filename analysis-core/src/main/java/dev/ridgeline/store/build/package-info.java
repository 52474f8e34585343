/**
 * Internal. Turns a reader's batches into a capture's tables, in bounded memory.
 *
 * <p>{@link dev.ridgeline.store.build.EventCollector} collects events in external sorts. Once the lanes' names are known, one
 * walk in lane and time order classifies each slice, nests it and binds link ends to it. What that walk emits is sorted
 * again into each table's order. Until the rows' lengths are known, a slice is referred to by a <em>handle</em>: its
 * row in the high half of a long, and its place in that row in the low half.
 */
@NullMarked
package dev.ridgeline.store.build;

import org.jspecify.annotations.NullMarked;
