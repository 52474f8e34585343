package dev.ridgeline.timeline;

import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that is stored about one slice.
 *
 * @param parent {@link Missing#INDEX} if it has none
 * @param task null unless it is a kernel or a collective
 * @param arguments as the source had them, followed by its row of the kernel table
 */
public record SliceDetail(
        int slice,
        String name,
        SliceKind kind,
        Lane lane,
        TimeSpan span,
        long selfNs,
        int parent,
        @Nullable Task task,
        Map<String, String> arguments,
        List<Link> links) {
    /** The typed facts of a kernel or a collective. */
    public record Task(
            @Nullable String operatorType,
            @Nullable String shapes,
            @Nullable Long bytes,
            @Nullable String dataType,
            @Nullable String group,
            @Nullable Long transitNs,
            @Nullable Long waitNs) {}

    /** @param outgoing whether this slice is the cause and the other the effect */
    public record Link(int other, LinkKind kind, boolean outgoing) {}
}
