package dev.ridgeline.read.trace;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;

/** Cuts the events array into chunks, each ending where an event seems to start. */
final class ChunkSplitter {
    private static final int FIRST_BYTES = 128 * 1024;

    private final InputStream in;
    private final int chunkBytes;
    private byte[] held = new byte[0];
    private long offset;
    private boolean ended;
    private boolean brokeOff;

    /** @param offset where in the file the stream stands */
    ChunkSplitter(InputStream in, long offset, int chunkBytes) {
        this.in = in;
        this.offset = offset;
        this.chunkBytes = chunkBytes;
    }

    boolean hasNext() {
        return !ended;
    }

    /** Whether a compressed stream ended before its own end mark. */
    boolean brokeOff() {
        return brokeOff;
    }

    void fill(TraceChunk chunk) throws IOException {
        int limit = TraceChunk.START + held.length + chunkBytes;
        chunk.bytes = ByteArrays.ensureCapacity(
                chunk.bytes, Math.min(limit, TraceChunk.START + held.length + FIRST_BYTES) + EventScanner.PADDING, 0);
        System.arraycopy(held, 0, chunk.bytes, TraceChunk.START, held.length);
        int filled = TraceChunk.START + held.length;
        while (!ended && filled < limit) {
            if (filled == room(chunk)) {
                // With room to spare, so that the next chunk fits too, whatever it takes over.
                chunk.bytes = Arrays.copyOf(
                        chunk.bytes, (int) Math.min(limit + chunkBytes / 16L, filled * 8L) + EventScanner.PADDING);
            }
            int count = read(chunk.bytes, filled, Math.min(limit, room(chunk)) - filled);
            ended = count < 0;
            filled += Math.max(0, count);
        }
        int cut = ended ? EventBoundaries.NONE : EventBoundaries.last(chunk.bytes, TraceChunk.START, filled);
        chunk.end = cut == EventBoundaries.NONE ? filled : cut;
        chunk.offset = offset;
        chunk.isLast = ended;
        held = Arrays.copyOfRange(chunk.bytes, chunk.end, filled);
        offset += chunk.end - TraceChunk.START;
    }

    /** All that has not gone into a chunk. */
    InputStream rest() {
        return new SequenceInputStream(new ByteArrayInputStream(held), ended ? InputStream.nullInputStream() : in);
    }

    private static int room(TraceChunk chunk) {
        return chunk.bytes.length - EventScanner.PADDING;
    }

    private int read(byte[] buffer, int from, int length) throws IOException {
        try {
            return in.read(buffer, from, length);
        } catch (EOFException cutGzip) {
            brokeOff = true;
            return -1;
        }
    }
}
