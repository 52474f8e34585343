package dev.ridgeline.store.spill;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** A piece of file work on another thread. It is always waited for, so that it cannot outlive the files that it writes. */
public final class AsyncFileTask implements AutoCloseable {
    /** What is to be done. */
    public interface Work {
        void run() throws IOException;
    }

    static final AsyncFileTask NOTHING = new AsyncFileTask(CompletableFuture.completedFuture(null));

    private static final Executor THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "ridgeline-store");
        thread.setDaemon(true);
        return thread;
    });

    private final CompletableFuture<@Nullable Throwable> outcome;

    private AsyncFileTask(CompletableFuture<@Nullable Throwable> outcome) {
        this.outcome = outcome;
    }

    /** Runs two independent pieces at once, and returns when both have ended. */
    public static void together(Work here, Work beside) throws IOException {
        try (AsyncFileTask aside = start(beside)) {
            here.run();
            aside.await();
        }
    }

    static AsyncFileTask start(Work work) {
        CompletableFuture<@Nullable Throwable> outcome = new CompletableFuture<>();
        THREADS.execute(() -> {
            try {
                work.run();
                outcome.complete(null);
            } catch (IOException | RuntimeException | Error failure) {
                outcome.complete(failure);
            }
        });
        return new AsyncFileTask(outcome);
    }

    /** Waits for the work, and fails as it failed. */
    void await() throws IOException {
        Throwable failure = outcome.join();
        if (failure instanceof IOException io) {
            throw io;
        } else if (failure instanceof RuntimeException runtime) {
            throw runtime;
        } else if (failure instanceof Error error) {
            throw error;
        }
    }

    /** Waits for the work, whatever its outcome. */
    @Override
    public void close() {
        outcome.join();
    }
}
