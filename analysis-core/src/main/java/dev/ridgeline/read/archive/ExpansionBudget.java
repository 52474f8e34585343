package dev.ridgeline.read.archive;

import dev.ridgeline.model.SourceStreams;
import dev.ridgeline.result.RidgelineException;
import java.nio.file.Path;

/** How much one archive may unpack to, the archives inside it included. */
public final class ExpansionBudget {
    private static final int MAX_ENTRIES = 1_000_000;

    private final Path archive;
    private long bytesLeft;
    private int entriesLeft = MAX_ENTRIES;

    public ExpansionBudget(Path archive) {
        this.archive = archive;
        this.bytesLeft = SourceStreams.FREE_EXPANSION_BYTES + archive.toFile().length() * SourceStreams.MAX_EXPANSION;
    }

    void spendBytes(int bytes) {
        bytesLeft -= bytes;
        if (bytesLeft < 0) {
            throw refusal("expands to more than %d times its size".formatted(SourceStreams.MAX_EXPANSION));
        }
    }

    void spendEntry() {
        if (--entriesLeft < 0) {
            throw refusal("has more than %d entries".formatted(MAX_ENTRIES));
        }
    }

    private RidgelineException refusal(String excess) {
        return new RidgelineException(
                "%s %s, which is Ridgeline's limit. If it really holds profiles, unpack it yourself."
                        .formatted(archive, excess));
    }
}
