package dev.ridgeline.read.trace;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.UserException;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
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
    private TraceRules rules;
    private final int chunkBytes;
    private final TraceFaultCounts faults = new TraceFaultCounts();
    private final ArrayDeque<ForkJoinTask<TraceChunk>> parsing = new ArrayDeque<>();
    private final ArrayDeque<TraceChunk> spare = new ArrayDeque<>();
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
            TraceHeader.Opened opened = TraceHeader.open(file, in, sink.facts());
            if (rules == TraceRules.USUAL && Boolean.FALSE.equals(sink.facts().hasDevice)) {
                rules = TraceRules.WITHOUT_DEVICE;
            }
            ChunkSplitter source = new ChunkSplitter(opened.events(), opened.offset(), chunkBytes);
            readEvents(source, opened.inObject());
            if (closed && opened.inObject()) {
                readTrailer(source);
            } else {
                closed |= opened.inLines() && events > 0;
                checkEnd(source);
            }
        } finally {
            parsing.forEach(task -> task.cancel(false));
        }
        sink.facts().notes.addAll(faults.notes(file));
    }

    private void readEvents(ChunkSplitter source, boolean inObject) throws IOException {
        do {
            while (source.hasNext() && parsing.size() < ParserPool.chunksAhead()) {
                TraceChunk chunk = Objects.requireNonNullElseGet(spare.poll(), () -> new TraceChunk(rules));
                source.fill(chunk);
                parsing.add(ParserPool.submit(() -> chunk.parse(inObject)));
            }
            commit(parsing.remove().join(), inObject);
        } while ((source.hasNext() || !parsing.isEmpty()) && !(closed && inObject));
    }

    private void commit(TraceChunk chunk, boolean inObject) throws IOException {
        if (unfinished.length > 0) {
            // The cut before this chunk was inside an event, so what was parsed from it is void.
            chunk.prepend(unfinished);
            chunk.parse(inObject);
        }
        events += chunk.batch.eventCount() + chunk.batch.samples.count() + chunk.batch.names.size();
        sink.add(chunk.batch);
        faults.addAll(chunk.faults, chunk.offset - TraceChunk.START);
        closed = chunk.closed
                || (closed && EventBoundaries.skipSpace(chunk.bytes, TraceChunk.START, chunk.end) == chunk.end);
        unfinished = chunk.rest(chunk.consumed);
        unfinishedOffset = chunk.offset + chunk.consumed - TraceChunk.START;
        if (unfinished.length > MAX_EVENT_BYTES && !closed) {
            throw new UserException("read.event_too_long", file, unfinishedOffset, MAX_EVENT_BYTES >> 20);
        }
        spare.add(chunk);
    }

    private void readTrailer(ChunkSplitter source) throws IOException {
        List<InputStream> parts = new ArrayList<>(List.of(new ByteArrayInputStream(unfinished)));
        for (ForkJoinTask<TraceChunk> ahead : parsing) {
            parts.add(new ByteArrayInputStream(ahead.join().rest(TraceChunk.START)));
        }
        parts.add(source.rest());
        if (!TraceHeader.readTrailer(new SequenceInputStream(Collections.enumeration(parts)), sink.facts())) {
            markPartial(Message.of("read.trailer_damaged", unfinishedOffset));
        }
    }

    private void checkEnd(ChunkSplitter source) {
        if (events == 0 && (unfinished.length > 0 || !closed || faults.countOf(TraceFaultCounts.Kind.UNREADABLE) > 0)) {
            throw new UserException("read.no_events", file);
        }
        if (unfinished.length > 0 || source.brokeOff()) {
            markPartial(Message.of("read.trace_cut", (unfinishedOffset + unfinished.length), unfinishedOffset));
        } else if (!closed) {
            sink.facts().note(WarningCode.UNTERMINATED, "read.unterminated", file.getFileName());
        }
    }

    private void markPartial(Message fault) {
        sink.facts().partial = true;
        sink.facts().note(WarningCode.PARTIAL, "read.trace_partial", file.getFileName(), fault);
    }
}
