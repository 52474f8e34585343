package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.Schedule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text to paste, and what it will do.
 *
 * @param formed the buckets that the framework will really form from it
 * @param fallback those of a second setting in the text, for older releases
 * @param caveats in sentences
 */
public record Setting(
        String text, Schedule formed, @Nullable Schedule fallback, List<String> caveats) {}
