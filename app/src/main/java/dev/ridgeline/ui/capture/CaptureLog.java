package dev.ridgeline.ui.capture;

import dev.ridgeline.capture.drivers.CaptureListener;
import dev.ridgeline.export.table.TextTableWriter;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.format.WindowText;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.stage.Stage;

/** What a capture says, gathered from its threads and handed to the window in batches. */
final class CaptureLog implements CaptureListener {
    private static final int KEPT_LINES = 5_000;

    final ObservableList<String> lines = FXCollections.observableArrayList();
    final ObservableList<String> warnings = FXCollections.observableArrayList();
    final ObjectProperty<Stage> stage = new SimpleObjectProperty<>(Stage.CHECKING);

    /** Of the download, from 0 to 1; negative at other stages. */
    final DoubleProperty progress = new SimpleDoubleProperty(-1);

    private final BackgroundExecutor background;
    private final Queue<String> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean posted = new AtomicBoolean();
    private volatile double share = -1;

    CaptureLog(BackgroundExecutor background) {
        this.background = background;
    }

    void clear() {
        lines.clear();
        warnings.clear();
        share = -1;
        progress.set(share);
        stage.set(Stage.CHECKING);
    }

    @Override
    public void log(Message line) {
        waiting.add(TextTableWriter.printable(WindowText.of(line)));
        postUpdate();
    }

    @Override
    public void warn(WarningCode code, Message message) {
        log(message);
        background.post(() -> warnings.add(WindowText.of(message)));
    }

    @Override
    public void entered(Stage next) {
        background.post(() -> stage.set(next));
    }

    @Override
    public void downloaded(long bytes, long of) {
        share = (double) bytes / (double) Math.max(1, of);
        postUpdate();
    }

    private void postUpdate() {
        if (posted.compareAndSet(false, true)) {
            background.post(() -> {
                posted.set(false);
                progress.set(share);
                lines.addAll(
                        Stream.generate(waiting::poll).limit(waiting.size()).toList());
                lines.remove(0, Math.max(0, lines.size() - KEPT_LINES));
            });
        }
    }
}
