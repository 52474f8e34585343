/**
 * Internal. The vendor's SQLite exports. One reader serves torch_npu, MindSpore and bare msprof, because it takes every
 * table and every late-added column as optional. Joins are left to SQLite, which spills to disk by itself.
 */
@NullMarked
package dev.ridgeline.read.sqlite;

import org.jspecify.annotations.NullMarked;
