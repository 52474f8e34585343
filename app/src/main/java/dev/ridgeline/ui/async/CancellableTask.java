package dev.ridgeline.ui.async;

import dev.ridgeline.io.Progress;
import java.util.concurrent.CancellationException;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;

/** A piece of work that can be cancelled, and that the status bar may show. */
public final class CancellableTask implements Progress {
    public final String title;
    /** From 0 to 1; negative while it is unknown. */
    public final DoubleProperty done = new SimpleDoubleProperty(-1);

    private volatile boolean cancelled;

    public CancellableTask(String title) {
        this.title = title;
    }

    public void cancel() {
        cancelled = true;
    }

    public boolean isCancelled() {
        return cancelled;
    }

    @Override
    public void advance(long bytes) {
        if (cancelled) {
            throw new CancellationException();
        }
    }
}
