/**
 * The offered Java API, together with {@link dev.ridgeline.result}. Start at {@link dev.ridgeline.Ridgeline}. Every
 * other package is internal and may change in any release.
 *
 * <p>Importing needs the JVM option {@code --add-opens=java.base/java.nio=ALL-UNNAMED}.
 */
@NullMarked
package dev.ridgeline;

import org.jspecify.annotations.NullMarked;
