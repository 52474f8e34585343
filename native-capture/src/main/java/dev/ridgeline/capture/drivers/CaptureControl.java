package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.DaemonThreads;
import dev.ridgeline.capture.machine.SupervisedCommand;
import dev.ridgeline.text.Message;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** Lets the user stop or cancel a capture. A stop ends the recording and keeps its result; a cancel gives up. */
public final class CaptureControl {
    public static final Duration POLL = Duration.ofMillis(100);

    public final CaptureListener listener;

    private final Set<Thread> workers = ConcurrentHashMap.newKeySet();
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile boolean cancelled;
    private volatile boolean recording;

    public CaptureControl(CaptureListener listener) {
        this.listener = listener;
    }

    /** The first request during a recording stops it, and any other cancels. */
    public void stopOrCancel() {
        if (recording && !isStopped()) {
            listener.log("capture.stopping");
            stop();
        } else {
            cancel();
        }
    }

    public void cancel() {
        cancelled = true;
        workers.forEach(Thread::interrupt);
    }

    public void enter(CaptureListener.Stage stage) {
        checkCancelled();
        recording = stage == CaptureListener.Stage.RECORDING;
        listener.entered(stage);
    }

    public void checkCancelled() {
        if (cancelled) {
            // Cleaning up must not be interrupted as well.
            Thread.interrupted();
            throw new CancellationException();
        }
    }

    public void pause(Duration length) {
        waitFor(new CountDownLatch(1), length);
    }

    /** Each host's lines bear its name, if there are several. */
    public Consumer<String> linesOf(CaptureHost host) {
        return line -> listener.log(
                Message.verbatim(host.count > 1 ? "[" + host.machine.name().english() + "] " + line : line));
    }

    /** Works on all at once, and waits for all. One that fails stops the others, since ranks wait for each other. */
    public <T, R> List<R> all(List<T> subjects, Function<T, R> work) {
        List<CompletableFuture<R>> results = subjects.stream()
                .map(subject -> CompletableFuture.supplyAsync(() -> asWorker(subject, work), DaemonThreads::run))
                .toList();
        try {
            CompletableFuture.allOf(results.toArray(CompletableFuture[]::new)).join();
            return results.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
        }
    }

    void stop() {
        stopped.countDown();
    }

    boolean isStopped() {
        return stopped.getCount() == 0;
    }

    /** Returns early, and true, on a stop. */
    boolean awaitStop(Duration limit) {
        waitFor(stopped, limit);
        return isStopped();
    }

    /** Waits for a guarded job's end, and passes a stop on. */
    int supervise(SupervisedCommand job) {
        boolean told = false;
        Optional<Integer> status = Optional.empty();
        while (status.isEmpty()) {
            checkCancelled();
            if (isStopped() && !told) {
                job.send("stop");
                told = true;
            }
            status = job.await(POLL);
        }
        return status.get();
    }

    /** Returns when the time is over, on a stop, or when the command ends, which also shows a lost connection. */
    void recordFor(Duration length, SupervisedCommand command) {
        long deadline = System.nanoTime() + length.toNanos();
        while (System.nanoTime() < deadline
                && !isStopped()
                && command.await(POLL).isEmpty()) {
            checkCancelled();
        }
    }

    private void waitFor(CountDownLatch event, Duration limit) {
        checkCancelled();
        try {
            event.await(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException interrupted) {
            throw new CancellationException();
        }
    }

    private <T, R> R asWorker(T subject, Function<T, R> work) {
        workers.add(Thread.currentThread());
        try {
            checkCancelled();
            return work.apply(subject);
        } catch (RuntimeException failure) {
            stop();
            throw failure;
        } finally {
            workers.remove(Thread.currentThread());
        }
    }
}
