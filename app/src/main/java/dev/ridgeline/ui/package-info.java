/**
 * Internal. The window: one package per feature, each a thin view over a view model that can be tested without one.
 * The JavaFX thread only draws; files and queries are for background threads.
 */
@NullMarked
package dev.ridgeline.ui;

import org.jspecify.annotations.NullMarked;
