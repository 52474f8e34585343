/** Internal. Results as tables. One description of each table serves the terminal, JSON, CSV, Markdown and the window. */
@NullMarked
package dev.ridgeline.export;

import org.jspecify.annotations.NullMarked;
