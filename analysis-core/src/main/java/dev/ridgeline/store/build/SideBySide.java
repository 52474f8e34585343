package dev.ridgeline.store.build;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs two independent pieces of file work at once. */
final class SideBySide {
    interface Work {
        void run() throws IOException;
    }

    private SideBySide() {}

    /** Returns when both have ended, even if one fails, so that neither outlives the files that it writes. */
    static void run(Work here, Work beside) throws IOException {
        CompletableFuture<@Nullable Throwable> outcome = new CompletableFuture<>();
        Thread thread = new Thread(
                () -> {
                    try {
                        beside.run();
                        outcome.complete(null);
                    } catch (IOException | RuntimeException | Error failure) {
                        outcome.complete(failure);
                    }
                },
                "ridgeline-store");
        thread.setDaemon(true);
        thread.start();
        Throwable failure;
        try {
            here.run();
        } finally {
            failure = outcome.join();
        }
        if (failure instanceof IOException io) {
            throw io;
        } else if (failure instanceof RuntimeException runtime) {
            throw runtime;
        } else if (failure instanceof Error error) {
            throw error;
        }
    }
}
