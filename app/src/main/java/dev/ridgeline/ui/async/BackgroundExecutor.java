package dev.ridgeline.ui.async;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Runs work off the JavaFX thread and hands the answers back to it. Call it from that thread only. */
public final class BackgroundExecutor implements AutoCloseable {
    private final Executor workers;
    private final Executor ui;

    /** The long pieces of work that the user can watch and cancel. */
    public final ObservableList<CancellableTask> tasks = FXCollections.observableArrayList();

    private Consumer<Throwable> onFailure = failure -> {
        throw new IllegalStateException(failure);
    };

    private int pending;

    /** A test passes executors that run at once. */
    public BackgroundExecutor(Executor workers, Executor ui) {
        this.workers = workers;
        this.ui = ui;
    }

    public static BackgroundExecutor forWindow() {
        return new BackgroundExecutor(
                Executors.newCachedThreadPool(work -> {
                    Thread thread = new Thread(work, "ridgeline-view");
                    thread.setDaemon(true);
                    return thread;
                }),
                Platform::runLater);
    }

    /** For what reads files or runs queries, either of which would freeze the window. */
    public static void checkOffUiThread() {
        if (Thread.currentThread().getName().equals("JavaFX Application Thread")) {
            throw new IllegalStateException("the store was read on the JavaFX thread");
        }
    }

    public void setOnFailure(Consumer<Throwable> handler) {
        onFailure = handler;
    }

    public boolean isIdle() {
        return pending == 0;
    }

    /** For queries of which only the newest matters. */
    public LatestQueryRunner latestQueryRunner() {
        return new LatestQueryRunner(this);
    }

    /** For changes that must all be made, one after another. */
    public SerialExecutor serialExecutor() {
        return new SerialExecutor(this);
    }

    public <T> void run(Supplier<T> work, Consumer<T> answer) {
        run(work, answer, () -> {});
    }

    public <T> void run(CancellableTask task, Supplier<T> work, Consumer<T> answer) {
        tasks.add(task);
        run(work, answer, () -> tasks.remove(task));
    }

    /** Any thread may call this one. */
    public void post(Runnable update) {
        ui.execute(update);
    }

    /** @param afterwards runs whether the work ended, failed or was cancelled */
    public <T> void run(Supplier<T> work, Consumer<T> answer, Runnable afterwards) {
        if (workers instanceof ExecutorService service && service.isShutdown()) {
            return;
        }
        pending++;
        workers.execute(() -> {
            Runnable outcome;
            try {
                T result = work.get();
                outcome = () -> answer.accept(result);
            } catch (CancellationException unwanted) {
                outcome = () -> {};
            } catch (RuntimeException | Error failure) {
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

    /** Gives what is being saved, and what is being cancelled, a moment to end. It is for any thread but that of JavaFX. */
    @Override
    public void close() {
        if (workers instanceof ExecutorService service) {
            service.shutdown();
            try {
                service.awaitTermination(5, TimeUnit.SECONDS);
            } catch (InterruptedException hurried) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
