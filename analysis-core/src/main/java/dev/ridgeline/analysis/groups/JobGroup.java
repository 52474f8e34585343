package dev.ridgeline.analysis.groups;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.ParallelAxis;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A group in which something was sent. Each has one instance in an analysis. */
public final class JobGroup {
    /** Null for the collectives whose group is not known. */
    public final @Nullable String name;

    /** The framework's own word for it. */
    public final @Nullable String recordedKind;

    /** All its ranks, ascending; null unless they were recorded, or the data shows that all were captured. */
    public final @Nullable List<Integer> ranks;

    public final boolean hasRecordedRanks;

    /** The full id, by which the vendor's side files know it. */
    public final @Nullable String id;

    /** How many ranks it has, as far as its links show; null if that is not known. */
    public final @Nullable Integer size;

    /** Those in whose captures it was seen. */
    public final List<RankCaptures> captured;

    /**
     * @param linkedRanks how many ranks the vendor's table of links shows in it; 0 without one
     * @param isJobWhole whether every rank of the job was captured
     */
    JobGroup(@Nullable CommunicationGroup described, List<RankCaptures> captured, int linkedRanks, boolean isJobWhole) {
        this.captured = captured;
        id = described == null ? null : described.id();
        name = described == null ? null : described.name();
        recordedKind =
                described == null || Set.of("", "undefined").contains(described.purpose()) ? null : described.purpose();
        hasRecordedRanks = described != null && !described.ranks().isEmpty();
        List<Integer> seen = capturedRanks();
        boolean allSeen = seen.size() == captured.size() && (linkedRanks > 0 ? linkedRanks <= seen.size() : isJobWhole);
        ranks = hasRecordedRanks
                ? requireNonNull(described).ranks().stream().sorted().toList()
                : allSeen ? seen : null;
        size = ranks != null
                ? Integer.valueOf(ranks.size())
                : linkedRanks > 0 ? Integer.valueOf(Math.max(linkedRanks, captured.size())) : null;
    }

    public List<Integer> capturedRanks() {
        return Lists.distinctSorted(captured, RankCaptures::rank);
    }

    /** All its ranks if they are known, and else the captured ones. */
    public List<Integer> knownRanks() {
        return ranks != null ? ranks : capturedRanks();
    }

    public @Nullable ParallelAxis recordedAxis() {
        return recordedKind == null ? null : ParallelAxis.namedIn(recordedKind);
    }

    /** How messages refer to it. */
    public Message title() {
        return name == null ? Message.word("unknown") : Message.verbatim(requireNonNullElse(recordedKind, name));
    }
}
