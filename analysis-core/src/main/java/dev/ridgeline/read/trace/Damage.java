package dev.ridgeline.read.trace;

import dev.ridgeline.model.Note;
import dev.ridgeline.model.Units;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Counts what was wrong in a trace, and where each kind of fault first occurred. */
final class Damage {
    enum Kind {
        REPAIRED("events_repaired", "repaired %s with a stray quote, backslash or byte"),
        UNREADABLE("events_skipped", "skipped %s that could not be read"),
        NO_TIME("events_skipped", "skipped %s without a usable time"),
        BAD_DURATION("events_repaired", "drew %s without a usable duration as an instant"),
        LONG_NAME("events_repaired", "shortened an overlong name in %s"),
        UNSUPPORTED(
                "events_unsupported", "left out %s of a phase that is not drawn, such as samples and object snapshots");

        private final String code;
        private final String action;

        Kind(String code, String action) {
            this.code = code;
            this.action = action;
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
    void addAll(Damage later, long shift) {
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
                        "%s: %s; the first is near byte %d.",
                        file.getFileName(),
                        kind.action.formatted(Units.count(countOf(kind), "event")),
                        firstOffsets[kind.ordinal()]))
                .toList();
    }
}
