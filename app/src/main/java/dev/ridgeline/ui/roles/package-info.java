/** The Roles view: each rank's roles over time, and what happened inside them. */
@NullMarked
package dev.ridgeline.ui.roles;

import org.jspecify.annotations.NullMarked;
