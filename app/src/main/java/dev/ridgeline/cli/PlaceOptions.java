package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.bridge.PlaceLink;
import dev.ridgeline.model.UserException;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.Message;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where on the timeline the window opens. */
final class PlaceOptions {
    @Option(names = "--at", paramLabel = "TIME", converter = TimeConverter.class, descriptionKey = "open.at")
    private @Nullable Long atNs;

    @Option(names = "--until", paramLabel = "TIME", converter = TimeConverter.class, descriptionKey = "open.until")
    private @Nullable Long untilNs;

    @Option(names = "--rank", paramLabel = "N", descriptionKey = "open.rank")
    private @Nullable Integer rank;

    @Option(names = "--capture", paramLabel = "ID", descriptionKey = "open.capture")
    private @Nullable String capture;

    @Option(names = "--slice", paramLabel = "N", descriptionKey = "open.slice")
    private @Nullable Integer slice;

    boolean isGiven() {
        return Stream.of(atNs, untilNs, rank, capture, slice).anyMatch(Objects::nonNull);
    }

    boolean isConsistent() {
        return (untilNs == null || (atNs != null && untilNs > atNs))
                && (slice == null || (capture != null && slice >= 0));
    }

    /** The run that has the capture, which then need not be imported. */
    Optional<StoredRun> runIn(Workspace workspace, String source) {
        return capture == null
                ? Optional.empty()
                : new PlaceLink(source, capture, null, null, null, null).runAmong(workspace.runs());
    }

    /** A slice of a capture that has been imported anew is passed over, since its number may be another's. */
    PlaceLink in(StoredRun run) {
        if (rank != null && !run.ranks().contains(rank)) {
            throw new UserException("cli.open_no_rank", run.name(), rank, Message.ranges(run.ranks()));
        }
        if (atNs != null && (requireNonNullElse(untilNs, atNs) < 0 || atNs > run.durationNs())) {
            throw new UserException(
                    "cli.open_outside", Message.duration(atNs), run.name(), Message.duration(run.durationNs()));
        }
        boolean hasCapture =
                run.members().stream().anyMatch(member -> member.id().equals(capture));
        return new PlaceLink(run.source(), hasCapture ? capture : null, atNs, untilNs, rank, hasCapture ? slice : null);
    }
}
