/** The results of operator tests, as CANN's ops test kit (TTK) measures them. */
@NullMarked
package dev.ridgeline.model.ops;

import org.jspecify.annotations.NullMarked;
