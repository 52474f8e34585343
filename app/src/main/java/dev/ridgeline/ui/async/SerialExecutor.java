package dev.ridgeline.ui.async;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Makes changes in the order in which they were asked for. */
public final class SerialExecutor {
    private final BackgroundExecutor background;
    private CompletableFuture<Boolean> last = CompletableFuture.completedFuture(true);

    SerialExecutor(BackgroundExecutor background) {
        this.background = background;
    }

    public void run(Runnable change) {
        run(
                () -> {
                    change.run();
                    return true;
                },
                done -> {});
    }

    /** The order is kept among the workers, so that what is waiting is still saved when the window closes. */
    public <T> void run(Supplier<T> work, Consumer<T> answer) {
        CompletableFuture<Boolean> before = last;
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        last = done;
        background.run(
                () -> {
                    before.join();
                    try {
                        T result = work.get();
                        background.post(() -> answer.accept(result));
                        return true;
                    } finally {
                        done.complete(true);
                    }
                },
                ended -> {});
    }
}
