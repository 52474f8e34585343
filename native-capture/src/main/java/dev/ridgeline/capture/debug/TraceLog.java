package dev.ridgeline.capture.debug;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Writes down all that a session does, and passes it on. */
final class TraceLog implements SessionListener {
    private static final DateTimeFormatter FOLDER_NAME =
            DateTimeFormatter.ofPattern("'live-'yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneId.systemDefault());

    private final Path records;
    private final LongSupplier clock;
    private final SessionListener next;
    private @Nullable Recording recording;
    private @Nullable TraceFile trace;

    TraceLog(Path records, LongSupplier clock, SessionListener next) {
        this.records = records;
        this.clock = clock;
        this.next = next;
    }

    @Override
    public void began(Job job) {
        next.began(job);
        try {
            recording = new Recording(newFolder());
            trace = new TraceFile(recording.folder().resolve("trace.json"), job.title() + " (perturbed)");
            write(List.of(TraceFile.instant(TraceFile.Lane.EVENTS, "Connected", clock.getAsLong())));
            next.recording(recording);
        } catch (IOException failure) {
            giveUp(failure);
        }
    }

    @Override
    public void changed(Status status) {
        next.changed(status);
    }

    @Override
    public void spent(Activity activity, long startNs, long endNs, int steps) {
        String name = switch (activity) {
            case STEP -> "Step " + steps + " (perturbed)";
            case UNFINISHED_STEP -> "After step " + steps + " (unfinished)";
            case NODE -> "To the next node (perturbed)";
            case PAUSE -> "Paused";
        };
        write(List.of(TraceFile.span(TraceFile.Lane.STEPS, name, startNs, endNs)));
        next.spent(activity, startNs, endNs, steps);
    }

    @Override
    public void hit(List<Hit> hits) {
        write(hits.stream().map(TraceLog::eventOf).toList());
        if (recording != null) {
            hits.stream().filter(hit -> hit.unchecked().isEmpty()).findFirst().ifPresent(recording::mark);
        }
        next.hit(hits);
    }

    @Override
    public void warn(String code, String message) {
        ObjectNode event = TraceFile.instant(TraceFile.Lane.EVENTS, "Warning: " + code, clock.getAsLong());
        event.putObject("args").put("message", message);
        write(List.of(event));
        next.warn(code, message);
    }

    @Override
    public void ended(Ending ending, long timeNs) {
        write(List.of(TraceFile.instant(
                TraceFile.Lane.EVENTS, "Ended: " + ending.name().toLowerCase(Locale.ROOT), timeNs)));
        close();
        recording = null;
        next.ended(ending, timeNs);
    }

    private static ObjectNode eventOf(Hit hit) {
        ObjectNode event = TraceFile.instant(TraceFile.Lane.HITS, hit.title(), hit.timeNs());
        ObjectNode arguments = event.putObject("args")
                .put("step", hit.step())
                .put("watchpoint", hit.watchpoint())
                .put("node", hit.node())
                .put("slot", hit.slot())
                .put("condition", hit.condition());
        if (!hit.unchecked().isEmpty()) {
            arguments.put("not checked", hit.unchecked());
        } else if (hit.actual() != null) {
            arguments.put("test", hit.test()).put("threshold", hit.threshold()).put("actual", hit.actual());
        }
        return event;
    }

    private Path newFolder() throws IOException {
        String name = FOLDER_NAME.format(Instant.EPOCH.plusNanos(clock.getAsLong()));
        Files.createDirectories(records);
        for (int attempt = 1; ; attempt++) {
            try {
                return Files.createDirectory(records.resolve(attempt == 1 ? name : name + "-" + attempt));
            } catch (FileAlreadyExistsException taken) {
                // Another job began in the same second.
            }
        }
    }

    private void write(List<ObjectNode> events) {
        try {
            if (trace != null) {
                trace.write(events);
            }
        } catch (IOException failure) {
            giveUp(failure);
        }
    }

    private void giveUp(IOException failure) {
        close();
        next.warn(
                "not_recorded",
                "The record in %s cannot be written (%s). The job goes on without it."
                        .formatted(records, failure.getMessage()));
    }

    private void close() {
        try {
            if (trace != null) {
                trace.close();
            }
        } catch (IOException unimportant) {
            // Nothing is buffered.
        }
        trace = null;
    }
}
