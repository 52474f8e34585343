package dev.ridgeline.ui.support;

import dev.ridgeline.model.Progress;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One question runs at a time, and of those that wait only the last is asked. */
public final class Channel {
    private final Background background;
    private boolean busy;
    private boolean closed;
    private @Nullable Runnable next;
    private Task current = new Task("");

    Channel(Background background) {
        this.background = background;
    }

    /** A newer question cancels this one, and drops its answer. */
    public <T> void ask(Function<Progress, T> work, Consumer<T> answer) {
        cancel();
        Task task = new Task("");
        current = task;
        stream(() -> work.apply(task), result -> {
            if (!task.isCancelled()) {
                answer.accept(result);
            }
        });
    }

    /** Every answer that was computed is delivered: while panning, a slightly old frame beats none. */
    public <T> void stream(Supplier<T> work, Consumer<T> answer) {
        next = closed ? null : () -> background.run(work, answer, this::startNext);
        if (!busy) {
            startNext();
        }
    }

    public void cancel() {
        current.cancel();
        next = null;
    }

    /** Cancels, and takes no more questions. */
    public void close() {
        closed = true;
        cancel();
    }

    private void startNext() {
        Runnable start = next;
        next = null;
        busy = start != null;
        if (start != null) {
            start.run();
        }
    }
}
