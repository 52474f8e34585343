package dev.ridgeline.ui.imports;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.ImportListener;
import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.async.CancellableTask;
import dev.ridgeline.ui.format.WindowText;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Runs batches one after another, and keeps each source's state for as long as there is something to say about it. */
public final class ImportQueue implements AutoCloseable {
    /** One source of a batch, or a path that failed. */
    public static final class Entry {
        public final Path path;
        private final long bytes;
        private final AtomicLong bytesDone = new AtomicLong();
        public final DoubleProperty done = new SimpleDoubleProperty();
        private final StringProperty fault = new SimpleStringProperty("");

        Entry(Path path, long bytes) {
            this.path = path;
            this.bytes = Math.max(1, bytes);
        }

        /** Empty unless it has failed, or is not parsed yet. */
        public ObservableValue<String> fault() {
            return fault;
        }
    }

    private final Ridgeline ridgeline;
    private final BackgroundExecutor background;
    /** Those that wait, are being read, or have failed. */
    public final ObservableList<Entry> entries = FXCollections.observableArrayList();

    private final List<CancellableTask> batches = new CopyOnWriteArrayList<>();
    private final Object oneAtATime = new Object();
    private Listener listener = (run, first, batchIsOver) -> {};

    /** Hears of a run whenever it gains captures. */
    public interface Listener {
        /** @param first whether nothing else has come of this batch yet */
        void arrived(String run, boolean first, boolean batchIsOver);
    }

    public ImportQueue(Ridgeline ridgeline, BackgroundExecutor background) {
        this.ridgeline = ridgeline;
        this.background = background;
    }

    public void setListener(Listener newListener) {
        listener = newListener;
    }

    public void start(List<Path> paths) {
        start(paths, ImportOptions.defaults(), report -> {});
    }

    public void start(List<Path> paths, ImportOptions options, Consumer<Report<CaptureImport>> done) {
        if (paths.isEmpty()) {
            return;
        }
        entries.removeIf(entry -> !entry.fault.get().isEmpty() && paths.stream().anyMatch(entry.path::startsWith));
        Batch batch = new Batch(new CancellableTask(WindowText.get(
                "imports.running", requireNonNullElse(paths.get(0).getFileName(), paths.get(0)))));
        batches.add(batch.task);
        background.run(
                batch.task,
                () -> {
                    try {
                        synchronized (oneAtATime) {
                            return ridgeline.importPaths(
                                    paths, options.withListener(batch).withEarlierKept(true));
                        }
                    } finally {
                        batches.remove(batch.task);
                        background.post(batch::end);
                    }
                },
                report -> {
                    Note.select(report.warnings(), WarningCode.UNREADABLE, WarningCode.ENTRIES_REFUSED)
                            .forEach(warning -> fail(paths.get(0), WindowText.of(warning)));
                    done.accept(report);
                });
    }

    /** Cancels every batch. Any thread may call it. */
    @Override
    public void close() {
        batches.forEach(CancellableTask::cancel);
    }

    /** Lists it as something that went wrong. */
    public void fail(Path path, String message) {
        Entry entry = new Entry(path, 0);
        entry.fault.set(message);
        entries.add(0, entry);
    }

    /** Gathers what the import's threads report, and hands it to the JavaFX thread in one update at a time. */
    private final class Batch implements ImportListener {
        private final CancellableTask task;
        private final Map<Path, Entry> sources = Collections.synchronizedMap(new LinkedHashMap<>());
        private final Set<Entry> moved = ConcurrentHashMap.newKeySet();
        private final Queue<CaptureImport> arrivals = new ConcurrentLinkedQueue<>();
        private final AtomicLong bytesDone = new AtomicLong();
        private final AtomicBoolean updatePosted = new AtomicBoolean();
        private final Set<String> runs = new LinkedHashSet<>();
        private volatile long allBytes;

        Batch(CancellableTask task) {
            this.task = task;
        }

        @Override
        public void planned(Path source, long bytes) {
            sources.put(source, new Entry(source, bytes));
        }

        @Override
        public void started(int count, long bytes) {
            allBytes = Math.max(1, bytes);
            List<Entry> planned = List.copyOf(sources.values());
            background.post(() -> entries.addAll(planned));
        }

        @Override
        public void advanced(Path source, long bytes) {
            Entry entry = sources.get(source);
            if (entry != null && bytes > 0) {
                entry.bytesDone.addAndGet(bytes);
                bytesDone.addAndGet(bytes);
                moved.add(entry);
                postUpdate();
            }
        }

        @Override
        public void finished(CaptureImport capture) {
            arrivals.add(capture);
            postUpdate();
        }

        @Override
        public boolean isCancelled() {
            return task.isCancelled();
        }

        void end() {
            update();
            entries.removeAll(Set.copyOf(sources.values()));
            runs.forEach(run -> listener.arrived(run, false, true));
        }

        private void postUpdate() {
            if (updatePosted.compareAndSet(false, true)) {
                background.post(this::update);
            }
        }

        private void update() {
            updatePosted.set(false);
            task.done.set((double) bytesDone.get() / (double) Math.max(1, allBytes));
            for (Entry entry : List.copyOf(moved)) {
                moved.remove(entry);
                entry.done.set((double) entry.bytesDone.get() / (double) entry.bytes);
            }
            for (CaptureImport capture = arrivals.poll(); capture != null; capture = arrivals.poll()) {
                entries.remove(sources.get(capture.path()));
                String run = capture.run();
                if (run == null) {
                    fail(capture.path(), WindowText.of(Message.of("common.embedded", capture)));
                } else {
                    listener.arrived(run, runs.isEmpty(), false);
                    runs.add(run);
                }
            }
        }
    }
}
