package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.text.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text to paste, and what it will do.
 *
 * @param formed the buckets that the framework will really form from it
 * @param fallback those of a second setting in the text, for older releases
 * @param caveats in sentences
 */
public record FrameworkSetting(
        Message text, BucketSchedule formed, @Nullable BucketSchedule fallback, List<Message> caveats) {
    FrameworkSetting(String code, BucketSchedule formed, @Nullable BucketSchedule fallback, List<Message> caveats) {
        this(Message.verbatim(code), formed, fallback, caveats);
    }
}
