package dev.ridgeline.read.io;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.model.SourceMetadata;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;

/**
 * Runs a reader on a thread of its own, and keeps what it finds until its turn at the sink. So the work overlaps, and
 * the result does not depend on which thread was faster.
 *
 * <p>Of the facts that the reader finds, only the notes are kept.
 */
final class BackgroundReader implements AutoCloseable {

    private interface Delivery {
        /** Returns whether more follows. */
        boolean handTo(CaptureSink sink) throws IOException;
    }

    /** A batch holds little more than 1 MB. A reader that is this far ahead waits. */
    private static final int MAX_WAITING =
            (int) Math.max(1, Math.min(24, Runtime.getRuntime().maxMemory() >> 26));

    private final BlockingQueue<Delivery> waiting = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(MAX_WAITING);
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private volatile boolean abandoned;

    private BackgroundReader() {}

    static BackgroundReader start(BackgroundReaders.Reader reader) {
        BackgroundReader ahead = new BackgroundReader();
        Thread thread = new Thread(() -> ahead.run(reader), "ridgeline-read-ahead");
        thread.setDaemon(true);
        thread.start();
        return ahead;
    }

    /** Hands over all that the reader finds, and then fails as it failed. */
    void drainTo(CaptureSink sink) throws IOException {
        try {
            while (waiting.take().handTo(sink)) {
                // Each delivery does its own work.
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        }
    }

    /** Stops the reader at its next batch, and waits for that, so that it does not outlive its files. */
    @Override
    public void close() {
        abandoned = true;
        room.release();
        ended.join();
    }

    private void run(BackgroundReaders.Reader reader) {
        Deferred deferred = new Deferred();
        try {
            reader.read(deferred);
            waiting.add(sink -> {
                sink.facts().notes.addAll(deferred.facts.notes);
                return false;
            });
        } catch (IOException | RuntimeException | Error failure) {
            waiting.add(sink -> {
                throw failure;
            });
        } finally {
            ended.complete(true);
        }
    }

    private final class Deferred implements CaptureSink {
        private final SourceMetadata facts = new SourceMetadata();

        @Override
        public void add(EventBatch filled) {
            EventBatch batch = filled.copy();
            room.acquireUninterruptibly();
            if (abandoned) {
                throw new CancellationException("nobody waits for this reader any more");
            }
            waiting.add(sink -> {
                room.release();
                sink.add(batch);
                return true;
            });
        }

        @Override
        public void addCollectiveTiming(CollectiveTiming timing) {
            waiting.add(sink -> {
                sink.addCollectiveTiming(timing);
                return true;
            });
        }

        @Override
        public SourceMetadata facts() {
            return facts;
        }
    }
}
