package dev.ridgeline.capture.machine;

import dev.ridgeline.text.Message;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Work on a thread of its own, since reading a pipe can be neither interrupted nor timed. */
public final class DaemonThreads {
    private DaemonThreads() {}

    public static <T> Future<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        run(task);
        return task;
    }

    public static void run(Runnable work) {
        Thread thread = new Thread(work, "ridgeline-capture");
        thread.setDaemon(true);
        thread.start();
    }

    /** Empty if the time ran out. An interrupt becomes a {@link CancellationException}. */
    public static <T> Optional<T> await(Future<T> work, Duration limit) {
        try {
            return Optional.of(work.get(limit.toMillis(), TimeUnit.MILLISECONDS));
        } catch (TimeoutException late) {
            return Optional.empty();
        } catch (InterruptedException cancelled) {
            throw new CancellationException();
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof RuntimeException cause
                    ? cause
                    : new CaptureException(Message.verbatim(failed.getCause()), failed);
        }
    }
}
