package dev.ridgeline.read.io;

import static java.util.Objects.requireNonNull;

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
import org.jspecify.annotations.Nullable;

/**
 * Runs a reader on a thread of its own, and keeps what it finds until its turn at the sink. So the work overlaps, and
 * the result does not depend on which thread was faster.
 *
 * <p>Of the facts that the reader finds, only the notes and whether its memory tables are cut are kept.
 */
final class BackgroundReader implements AutoCloseable {

    private interface Delivery {
        void handTo(CaptureSink sink) throws IOException;
    }

    private enum Kind {
        BATCH,
        TIMING,
        ENDING
    }

    private record Item(Delivery delivery, Kind kind) {}

    /** A batch holds some 600 KB. A reader that is this far ahead waits. */
    private static final int MAX_WAITING =
            (int) Math.max(1, Math.min(5, Runtime.getRuntime().maxMemory() >> 26));

    private final BlockingQueue<Item> waiting = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(MAX_WAITING);
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private volatile boolean abandoned;

    /** What the reader has ended with, once that has come up. */
    private @Nullable Delivery ending;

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
        while (handOneTo(sink)) {
            // Each delivery does its own work.
        }
        requireNonNull(ending).handTo(sink);
    }

    /** Waits for the next batch. Returns false if there is none, and leaves a failure for {@link #drainTo}. */
    boolean handOneTo(CaptureSink sink) throws IOException {
        try {
            while (ending == null) {
                Item next = waiting.take();
                if (next.kind == Kind.ENDING) {
                    ending = next.delivery;
                } else {
                    next.delivery.handTo(sink);
                }
                if (next.kind == Kind.BATCH) {
                    return true;
                }
            }
            return false;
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
            waiting.add(new Item(
                    sink -> {
                        sink.facts().notes.addAll(deferred.facts.notes);
                        sink.facts().memoryIsCut |= deferred.facts.memoryIsCut;
                    },
                    Kind.ENDING));
        } catch (IOException | RuntimeException | Error failure) {
            waiting.add(new Item(
                    sink -> {
                        throw failure;
                    },
                    Kind.ENDING));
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
            waiting.add(new Item(
                    sink -> {
                        room.release();
                        sink.add(batch);
                    },
                    Kind.BATCH));
        }

        @Override
        public void addCollectiveTiming(CollectiveTiming timing) {
            waiting.add(new Item(sink -> sink.addCollectiveTiming(timing), Kind.TIMING));
        }

        @Override
        public SourceMetadata facts() {
            return facts;
        }
    }
}
