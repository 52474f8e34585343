package dev.ridgeline.ui.async;

import dev.ridgeline.io.Progress;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one query at a time. Of those that wait, only the last is run. */
public final class LatestQueryRunner {
    private final BackgroundExecutor background;
    private boolean busy;
    private boolean closed;
    private @Nullable Runnable next;
    private CancellableTask current = new CancellableTask("");

    LatestQueryRunner(BackgroundExecutor background) {
        this.background = background;
    }

    /** A newer query cancels this one, and drops its answer. */
    public <T> void submit(Function<Progress, T> work, Consumer<T> answer) {
        cancel();
        CancellableTask task = new CancellableTask("");
        current = task;
        submitWithoutCancelling(() -> work.apply(task), result -> {
            if (!task.isCancelled()) {
                answer.accept(result);
            }
        });
    }

    /** Every answer that was computed is delivered: while panning, a slightly old frame beats none. */
    public <T> void submitWithoutCancelling(Supplier<T> work, Consumer<T> answer) {
        next = closed ? null : () -> background.run(work, answer, this::startNext);
        if (!busy) {
            startNext();
        }
    }

    public void cancel() {
        current.cancel();
        next = null;
    }

    /** Cancels, and takes no more queries. */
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
