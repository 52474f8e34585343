package dev.ridgeline.ui.support;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Runs work off the JavaFX thread and hands the answers back to it. Call it from that thread only. */
public final class Background implements AutoCloseable {
    private final Executor workers;
    private final Executor ui;
    private Consumer<Throwable> onFailure = failure -> {
        throw new IllegalStateException(failure);
    };
    private int pending;
    private boolean started;

    /** A test passes executors that run at once. */
    public Background(Executor workers, Executor ui) {
        this.workers = workers;
        this.ui = ui;
    }

    public static Background forWindow() {
        return new Background(
                Executors.newCachedThreadPool(work -> {
                    Thread thread = new Thread(work, "ridgeline-view");
                    thread.setDaemon(true);
                    return thread;
                }),
                Platform::runLater);
    }

    public void setOnFailure(Consumer<Throwable> handler) {
        onFailure = handler;
    }

    public boolean isIdle() {
        return pending == 0;
    }

    /** Whether any work has been asked for yet. */
    public boolean isStarted() {
        return started;
    }

    /** A line of questions in which only the newest matters. */
    public Channel channel() {
        return new Channel();
    }

    public <T> void run(Supplier<T> work, Consumer<T> answer) {
        run(work, answer, () -> {});
    }

    private <T> void run(Supplier<T> work, Consumer<T> answer, Runnable afterwards) {
        started = true;
        pending++;
        workers.execute(() -> {
            Runnable outcome;
            try {
                T result = work.get();
                outcome = () -> answer.accept(result);
            } catch (RuntimeException | OutOfMemoryError failure) {
                outcome = () -> onFailure.accept(failure);
            }
            deliver(outcome, afterwards);
        });
    }

    private void deliver(Runnable outcome, Runnable afterwards) {
        ui.execute(() -> {
            try {
                outcome.run();
            } finally {
                afterwards.run();
                pending--;
            }
        });
    }

    @Override
    public void close() {
        if (workers instanceof ExecutorService service) {
            service.shutdownNow();
        }
    }

    /** One question runs at a time, and of those that wait only the last is asked. */
    public final class Channel {
        private boolean busy;
        private @Nullable Runnable next;

        private Channel() {}

        /** The answer is dropped if a newer question has come meanwhile. */
        public <T> void ask(Supplier<T> work, Consumer<T> answer) {
            stream(work, result -> {
                if (next == null) {
                    answer.accept(result);
                }
            });
        }

        /** Every answer that was computed is delivered: while panning, a slightly old frame beats none. */
        public <T> void stream(Supplier<T> work, Consumer<T> answer) {
            next = () -> run(work, answer, this::startNext);
            if (!busy) {
                startNext();
            }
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
}
