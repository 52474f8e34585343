/**
 * Internal. Flat tables as plain Arrow IPC files.
 *
 * <p>All batches of a table but the last hold the same power-of-two number of rows, so a row number finds its batch
 * with a shift. A null's value slot holds the {@code Missing} sentinel, so our reader never needs the validity bitmap
 * that other tools use.
 */
@NullMarked
package dev.ridgeline.store.arrow;

import org.jspecify.annotations.NullMarked;
