package dev.ridgeline.read.trace;

import dev.ridgeline.model.CaptureSink;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SourceStreams;
import dev.ridgeline.result.RidgelineException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ForkJoinTask;

/** Reads one trace-event file into a sink: chunks are parsed on all cores, and handed over in the file's order. */
public final class TraceReader {
    static final int MAX_EVENT_BYTES = 16 << 20;

    private static final int DEFAULT_CHUNK_BYTES = 2 << 20;

    private final Path file;
    private final CaptureSink sink;
    private final TraceRules rules;
    private final int chunkBytes;
    private final Damage damage = new Damage();
    private final ArrayDeque<ForkJoinTask<Chunk>> parsing = new ArrayDeque<>();
    private final ArrayDeque<Chunk> spare = new ArrayDeque<>();
    private byte[] unfinished = new byte[0];
    private long unfinishedOffset;
    private long events;
    private boolean closed;

    public TraceReader(Path file, CaptureSink sink, TraceRules rules) {
        this(file, sink, rules, DEFAULT_CHUNK_BYTES);
    }

    TraceReader(Path file, CaptureSink sink, TraceRules rules, int chunkBytes) {
        this.rules = rules;
        this.file = file;
        this.sink = sink;
        this.chunkBytes = chunkBytes;
    }

    public void read(Progress progress) throws IOException {
        try (InputStream in = SourceStreams.openAsUtf8(file, progress)) {
            Envelope.Opened opened = Envelope.open(file, in, sink.facts());
            ChunkSource source = new ChunkSource(opened.events(), opened.offset(), chunkBytes);
            readEvents(source, opened.inObject());
            if (closed && opened.inObject()) {
                readTrailer(source);
            } else {
                judgeEnd(source);
            }
        } finally {
            parsing.forEach(task -> task.cancel(false));
        }
        sink.facts().notes.addAll(damage.notes(file));
    }

    private void readEvents(ChunkSource source, boolean inObject) throws IOException {
        do {
            while (source.hasNext() && parsing.size() < ParserPool.chunksAhead()) {
                Chunk chunk = Objects.requireNonNullElseGet(spare.poll(), () -> new Chunk(rules));
                source.fill(chunk);
                parsing.add(ParserPool.submit(() -> chunk.parse(inObject)));
            }
            commit(parsing.remove().join(), inObject);
        } while ((source.hasNext() || !parsing.isEmpty()) && !(closed && inObject));
    }

    private void commit(Chunk chunk, boolean inObject) throws IOException {
        if (unfinished.length > 0) {
            // The cut before this chunk was inside an event, so what was parsed from it is void.
            chunk.prepend(unfinished);
            chunk.parse(inObject);
        }
        events += chunk.batch.eventCount()
                + chunk.batch.samples().count()
                + chunk.batch.names().size();
        sink.add(chunk.batch);
        damage.addAll(chunk.damage, chunk.offset - Chunk.START);
        closed = chunk.closed || (closed && Boundaries.skipSpace(chunk.bytes, Chunk.START, chunk.end) == chunk.end);
        unfinished = chunk.rest(chunk.consumed);
        unfinishedOffset = chunk.offset + chunk.consumed - Chunk.START;
        if (unfinished.length > MAX_EVENT_BYTES && !closed) {
            throw new RidgelineException(
                    "%s, byte %d: no event ends within %d MiB, which is Ridgeline's limit for one event. Check that the file is a whole trace."
                            .formatted(file, unfinishedOffset, MAX_EVENT_BYTES >> 20));
        }
        spare.add(chunk);
    }

    private void readTrailer(ChunkSource source) throws IOException {
        List<InputStream> parts = new ArrayList<>(List.of(new ByteArrayInputStream(unfinished)));
        for (ForkJoinTask<Chunk> ahead : parsing) {
            parts.add(new ByteArrayInputStream(ahead.join().rest(Chunk.START)));
        }
        parts.add(source.rest());
        if (!Envelope.readTrailer(new SequenceInputStream(Collections.enumeration(parts)), sink.facts())) {
            markPartial("the text after the events, from byte " + unfinishedOffset + ", is damaged or cut short");
        }
    }

    private void judgeEnd(ChunkSource source) {
        if (events == 0 && (unfinished.length > 0 || !closed || damage.countOf(Damage.Kind.UNREADABLE) > 0)) {
            throw new RidgelineException(
                    "%s holds no readable trace event: it is cut short, or is not trace-event JSON. Export or copy the profile again."
                            .formatted(file));
        }
        if (unfinished.length > 0 || source.brokeOff()) {
            markPartial("the file is cut short at byte " + (unfinishedOffset + unfinished.length)
                    + ", in the event that starts at byte " + unfinishedOffset);
        } else if (!closed) {
            sink.facts()
                    .notes
                    .add(Note.of(
                            "unterminated",
                            "%s has no closing bracket. Every event in it is whole, but the export may have stopped early.",
                            file.getFileName()));
        }
    }

    private void markPartial(String fault) {
        sink.facts().partial = true;
        sink.facts()
                .notes
                .add(Note.of(
                        "partial",
                        "%s: %s. Every whole event before it is kept, so totals may be too low. Export or copy the profile again.",
                        file.getFileName(),
                        fault));
    }
}
