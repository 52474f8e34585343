package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.memory.CacheUse;
import dev.ridgeline.analysis.memory.CaptureMemory;
import dev.ridgeline.analysis.memory.LiveBlocks;
import dev.ridgeline.analysis.memory.MemoryAnalysis;
import dev.ridgeline.analysis.memory.Peak;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rules on memory look at. They judge whole captures, since a reserve or a leak is made by all steps together. */
public final class MemoryFacts {
    /** One capture whose allocator was recorded. */
    record Recorded(
            StoredRun.Member member,
            Peak peak,
            @Nullable Peak reserved,
            CacheUse cache,
            boolean isCut,
            boolean isAbsolute) {}

    public final MemoryAnalysis analysis;
    final List<StepRow<Recorded>> captures;

    MemoryFacts(MemoryAnalysis analysis) {
        this.analysis = analysis;
        captures = analysis.ofWholeCaptures((memory, peaks) -> Optional.ofNullable(peaks.allocated())
                .map(peak -> new Recorded(
                        memory.member,
                        peak,
                        peaks.reserved(),
                        CacheUse.of(memory.curve),
                        memory.kind.cut(),
                        !memory.kind.countsFromZero())));
    }

    /** What the capture has in the blocks of a span that are alive at a time, by operator. Times are on its own clock. */
    List<LiveBlocks.Holder> holders(StoredRun.Member member, long timeNs, @Nullable TimeSpan allocatedIn) {
        try (CaptureMemory memory = analysis.open(member, AccessMode.STREAMED)) {
            return new LiveBlocks(memory, timeNs, requireNonNullElse(allocatedIn, memory.whole)).byOperator();
        }
    }

    /** The first few, each as a line of evidence. */
    static List<Message> describe(List<LiveBlocks.Holder> holders) {
        return holders.stream()
                .limit(3)
                .map(holder -> {
                    LiveBlocks.Block largest = requireNonNull(holder.largest());
                    return Message.of(
                            "findings.memory.holder",
                            Message.bytes(holder.bytes()),
                            Message.count(holder.count(), "block"),
                            Message.list(Stream.of(titleOf(holder), largest.calledBy(), largest.line())
                                    .filter(Objects::nonNull)
                                    .toList()));
                })
                .toList();
    }

    static Message titleOf(LiveBlocks.Holder holder) {
        return holder.name() == null ? Message.of("findings.memory.no_operator") : Message.verbatim(holder.name());
    }

    /** @param span on the capture's own clock */
    Finding.TimelineLocation placeOf(StoredRun.Member member, @Nullable String step, TimeSpan span) {
        return new Finding.TimelineLocation(member, step, span.shifted(analysis.run.shiftOf(member)), null);
    }

    Finding.TimelineLocation placeOf(StoredRun.Member member, Peak peak) {
        long halfNs = 500_000;
        return placeOf(member, null, new TimeSpan(peak.timeNs() - halfNs, peak.timeNs() + halfNs));
    }
}
