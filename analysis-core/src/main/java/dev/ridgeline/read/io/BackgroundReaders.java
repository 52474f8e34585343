package dev.ridgeline.read.io;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.model.SourceMetadata;
import java.io.IOException;
import java.util.ArrayDeque;

/** Readers that run several at once, and reach the sink in the order in which they were added. */
public final class BackgroundReaders implements AutoCloseable {
    /** Reads one part of a source. */
    public interface Reader {
        void read(CaptureSink sink) throws IOException;
    }

    private final ArrayDeque<BackgroundReader> running = new ArrayDeque<>();
    private final ArrayDeque<Reader> pending = new ArrayDeque<>();
    private final int atOnce;

    public BackgroundReaders(int atOnce) {
        this.atOnce = atOnce;
    }

    public void add(Reader reader) {
        if (running.size() < atOnce) {
            running.add(BackgroundReader.start(reader));
        } else {
            pending.add(reader);
        }
    }

    public void drainOldestTo(CaptureSink sink) throws IOException {
        try (BackgroundReader oldest = running.remove()) {
            oldest.drainTo(sink);
        } finally {
            if (!pending.isEmpty()) {
                add(pending.remove());
            }
        }
    }

    public void drainAllTo(CaptureSink sink) throws IOException {
        while (!running.isEmpty()) {
            drainOldestTo(sink);
        }
    }

    /**
     * The sink, for another reader: after every so many of its batches comes one of each running reader's. So these need not wait with all that
     * they have read, and the order still does not depend on which thread was faster.
     */
    public CaptureSink takingTurnsAt(CaptureSink sink, long every) {
        return new CaptureSink() {
            private long batches;

            @Override
            public void add(EventBatch batch) throws IOException {
                sink.add(batch);
                if (++batches % every == 0) {
                    for (BackgroundReader reader : running) {
                        reader.handOneTo(sink);
                    }
                }
            }

            @Override
            public void addCollectiveTiming(CollectiveTiming timing) {
                sink.addCollectiveTiming(timing);
            }

            @Override
            public SourceMetadata facts() {
                return sink.facts();
            }
        };
    }

    @Override
    public void close() {
        running.forEach(BackgroundReader::close);
    }
}
