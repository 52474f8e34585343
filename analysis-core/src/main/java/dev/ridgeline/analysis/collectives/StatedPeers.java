package dev.ridgeline.analysis.collectives;

import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.SliceLookup;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The other rank of a gloo send or receive. It is among the inputs of the call, if shapes were recorded. */
final class StatedPeers {
    /** The tensors and the group come first, and have no value. */
    private static final Pattern THIRD_INPUT = Pattern.compile("\\[\\s*\"\",\\s*\"\",\\s*\"(\\d{1,9})\"");

    private final Supplier<SliceLookup> lookup;

    StatedPeers(StoredRun.Member member) {
        lookup = new Lazy<>(() -> new SliceLookup(new CaptureTimeline(member.open())));
    }

    static boolean isOfGloo(String name) {
        return name.startsWith("gloo:");
    }

    /** {@link Missing#INDEX} if it is not stated. */
    int of(int transfer, String name) {
        int call = isOfGloo(name) ? lookup.get().sourceOf(transfer, LinkKind.ISSUE) : Missing.INDEX;
        Matcher inputs = THIRD_INPUT.matcher(
                call == Missing.INDEX
                        ? ""
                        : lookup.get().detailOf(call).arguments().getOrDefault("Concrete Inputs", ""));
        return inputs.lookingAt() ? Integer.parseInt(inputs.group(1)) : Missing.INDEX;
    }
}
