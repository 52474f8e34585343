package dev.ridgeline.read.archive;

import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.text.Message;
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
            throw refusal(Message.of("read.archive.expands", SourceStreams.MAX_EXPANSION));
        }
    }

    void spendEntry() {
        if (--entriesLeft < 0) {
            throw refusal(Message.of("read.archive.entries", MAX_ENTRIES));
        }
    }

    private RidgelineException refusal(Message excess) {
        return new UserException("read.archive.limit", archive, excess);
    }
}
