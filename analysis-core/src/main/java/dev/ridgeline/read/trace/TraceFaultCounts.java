package dev.ridgeline.read.trace;

import dev.ridgeline.model.Note;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Counts what was wrong in a trace, and where each kind of fault first occurred. */
final class TraceFaultCounts {
    enum Kind {
        REPAIRED(WarningCode.EVENTS_REPAIRED, "read.trace.repaired"),
        UNREADABLE(WarningCode.EVENTS_SKIPPED, "read.trace.unreadable"),
        NO_TIME(WarningCode.EVENTS_SKIPPED, "read.trace.no_time"),
        BAD_DURATION(WarningCode.EVENTS_REPAIRED, "read.trace.bad_duration"),
        LONG_NAME(WarningCode.EVENTS_REPAIRED, "read.trace.long_name"),
        UNSUPPORTED(WarningCode.EVENTS_UNSUPPORTED, "read.trace.unsupported");

        private final WarningCode code;
        private final String messageKey;

        Kind(WarningCode code, String messageKey) {
            this.code = code;
            this.messageKey = messageKey;
        }
    }

    private final long[] counts = new long[Kind.values().length];
    private final long[] firstOffsets = new long[counts.length];

    void count(Kind kind, long offset) {
        if (counts[kind.ordinal()]++ == 0) {
            firstOffsets[kind.ordinal()] = offset;
        }
    }

    long countOf(Kind kind) {
        return counts[kind.ordinal()];
    }

    /** @param shift turns the later damage's offsets into the file's */
    void addAll(TraceFaultCounts later, long shift) {
        for (int kind = 0; kind < counts.length; kind++) {
            if (counts[kind] == 0) {
                firstOffsets[kind] = later.firstOffsets[kind] + shift;
            }
            counts[kind] += later.counts[kind];
        }
    }

    void clear() {
        Arrays.fill(counts, 0);
    }

    List<Note> notes(Path file) {
        return Arrays.stream(Kind.values())
                .filter(kind -> countOf(kind) > 0)
                .map(kind -> Note.of(
                        kind.code,
                        "read.trace_damage",
                        file.getFileName(),
                        Message.of(kind.messageKey, Message.count(countOf(kind), "event")),
                        firstOffsets[kind.ordinal()]))
                .toList();
    }
}
