/** Messages as data, and their words in each language. Internal. It uses nothing else, so that every module can use it. */
@NullMarked
package dev.ridgeline.text;

import org.jspecify.annotations.NullMarked;
