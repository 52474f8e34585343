package dev.ridgeline.capture.debug;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ridgeline.capture.debug.AppendableTraceFile.Lane;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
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
final class SessionTraceRecorder implements SessionListener {
    private static final DateTimeFormatter FOLDER_NAME =
            DateTimeFormatter.ofPattern("'live-'yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneId.systemDefault());

    private final Path records;
    private final LongSupplier clock;
    private final SessionListener next;
    private @Nullable DebugRecording recording;
    private @Nullable AppendableTraceFile trace;

    SessionTraceRecorder(Path records, LongSupplier clock, SessionListener next) {
        this.records = records;
        this.clock = clock;
        this.next = next;
    }

    @Override
    public void began(DebuggedJob job) {
        next.began(job);
        try {
            recording = new DebugRecording(newFolder());
            trace = new AppendableTraceFile(
                    recording.folder.resolve("trace.json"), job.title().english() + " (perturbed)");
            write(List.of(AppendableTraceFile.instant(Lane.EVENTS, "Connected", clock.getAsLong())));
            next.recording(recording);
        } catch (IOException failure) {
            giveUp(failure);
        }
    }

    @Override
    public void changed(DebugStatus status) {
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
        write(List.of(AppendableTraceFile.span(Lane.STEPS, name, startNs, endNs)));
        next.spent(activity, startNs, endNs, steps);
    }

    @Override
    public void hit(List<WatchpointHit> hits) {
        write(hits.stream().map(SessionTraceRecorder::eventOf).toList());
        if (recording != null) {
            hits.stream().filter(hit -> hit.unchecked().isEmpty()).findFirst().ifPresent(recording::mark);
        }
        next.hit(hits);
    }

    @Override
    public void warn(WarningCode code, Message message) {
        ObjectNode event = AppendableTraceFile.instant(Lane.EVENTS, "Warning: " + code.label(), clock.getAsLong());
        event.putObject("args").put("message", message.english());
        write(List.of(event));
        next.warn(code, message);
    }

    @Override
    public void ended(Ending ending, long timeNs) {
        write(List.of(AppendableTraceFile.instant(
                Lane.EVENTS, "Ended: " + ending.name().toLowerCase(Locale.ROOT), timeNs)));
        close();
        recording = null;
        next.ended(ending, timeNs);
    }

    private static ObjectNode eventOf(WatchpointHit hit) {
        ObjectNode event = AppendableTraceFile.instant(Lane.HITS, hit.title(), hit.timeNs());
        ObjectNode arguments = event.putObject("args")
                .put("step", hit.step())
                .put("watchpoint", hit.watchpoint())
                .put("node", hit.node())
                .put("slot", hit.slot())
                .put("condition", hit.condition());
        if (!hit.unchecked().isEmpty()) {
            arguments.put("not checked", hit.unchecked().english());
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
        next.warn(WarningCode.NOT_RECORDED, Message.of("debug.record_failed", records, failure));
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
