/**
 * Internal. One description of a table, and its writers for the terminal, JSON, CSV and Markdown. The window shows the
 * same description.
 */
@NullMarked
package dev.ridgeline.export.table;

import org.jspecify.annotations.NullMarked;
