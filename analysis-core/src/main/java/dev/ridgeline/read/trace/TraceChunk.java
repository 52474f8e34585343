package dev.ridgeline.read.trace;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.ridgeline.batch.EventBatch;
import java.io.IOException;
import java.util.Arrays;

/** A stretch of the events array, and the batch that it parses into. Chunks are reused. */
final class TraceChunk {
    /** Content starts here, which leaves the parser a byte to borrow. */
    static final int START = 1;

    private static final int MAX_REPAIR_BYTES = 1 << 20;

    final EventBatch batch = new EventBatch();
    final TraceFaultCounts faults = new TraceFaultCounts();

    /** At least {@link EventScanner#PADDING} longer than the content. */
    byte[] bytes = new byte[START + EventScanner.PADDING];

    int end = START;
    /** The file offset of {@link #START}. */
    long offset;

    boolean isLast;

    /** After parsing: where the event begins that the chunk does not finish; {@link #end} if there is none. */
    int consumed;

    /** After parsing: whether the array's closing bracket came last. In an object, {@link #consumed} follows it. */
    boolean closed;

    /** Whether the last fault was the chunk's end. */
    private boolean ranOut;

    private final RawEvent event = new RawEvent();
    private final EventScanner scanner = new EventScanner();
    private final EventDecoder decoder;

    TraceChunk(TraceRules rules) {
        decoder = new EventDecoder(batch, faults, rules);
    }

    /** @param inObject whether other members may follow the array */
    TraceChunk parse(boolean inObject) throws IOException {
        batch.clear();
        faults.clear();
        decoder.clear();
        closed = false;
        consumed = START;
        Arrays.fill(bytes, end, end + EventScanner.PADDING, (byte) 0);
        boolean going = true;
        while (going && skipSeparators(inObject)) {
            going = scanEvent() || parseEvent() || recover();
        }
        batch.arguments.seal();
        return this;
    }

    /** Puts the unfinished end of the previous chunk in front of this one. */
    void prepend(byte[] unfinished) {
        byte[] joined = new byte[end + unfinished.length + EventScanner.PADDING];
        System.arraycopy(unfinished, 0, joined, START, unfinished.length);
        System.arraycopy(bytes, START, joined, START + unfinished.length, end - START);
        bytes = joined;
        end += unfinished.length;
        offset -= unfinished.length;
    }

    byte[] rest(int from) {
        return Arrays.copyOfRange(bytes, from, end);
    }

    /** Returns whether something else follows. A bare array's brackets count as separators: exporters append arrays. */
    private boolean skipSeparators(boolean inObject) {
        for (; consumed < end; consumed++) {
            byte next = bytes[consumed];
            if (next == ']') {
                closed = true;
                if (inObject) {
                    consumed++;
                    return false;
                }
            } else if (next != ',' && next != '[' && !EventBoundaries.isSpace(next)) {
                closed = false;
                return true;
            }
        }
        return false;
    }

    /** Returns false at an event whose layout is new, or that is out of the ordinary. */
    private boolean scanEvent() {
        int next = scanner.scan(bytes, consumed, event);
        if (next == JsonValues.DECLINED) {
            return false;
        }
        decoder.decode(event, consumed);
        consumed = next;
        return true;
    }

    /** Returns false at an event that is not well formed. */
    private boolean parseEvent() throws IOException {
        if (bytes[consumed] != '{') {
            return false;
        }
        try (OffsetJsonParser parser = OffsetJsonParser.insideArray(bytes, consumed, end)) {
            event.read(parser, bytes);
            scanner.learn(event, consumed, parser.position());
            decoder.decode(event, consumed);
            consumed = parser.position();
            return true;
        } catch (JsonProcessingException malformed) {
            ranOut = malformed.getProcessor() instanceof OffsetJsonParser parser && parser.position() >= end;
            return false;
        }
    }

    /** Repairs or skips the event at {@link #consumed}. Returns false if its end is not in this chunk. */
    private boolean recover() throws IOException {
        boolean mayGoOnInNextChunk = ranOut && !isLast;
        ranOut = false;
        int next = mayGoOnInNextChunk ? EventBoundaries.NONE : EventBoundaries.next(bytes, consumed, end);
        if (next != EventBoundaries.NONE) {
            int last = EventBoundaries.lastNonSpace(bytes, consumed, next);
            if (!repair(bytes[last] == ',' ? last : last + 1)) {
                faults.count(TraceFaultCounts.Kind.UNREADABLE, consumed);
            }
            consumed = next;
            return true;
        }
        return isLast && repairLast();
    }

    /** The last event ends at a brace that a bracket follows. Without one, the file is cut short. */
    private boolean repairLast() throws IOException {
        int tries = 8;
        for (int at = end - 1; at > consumed && tries > 0; at--) {
            int before = bytes[at] == ']' ? EventBoundaries.lastNonSpace(bytes, consumed, at) : -1;
            if (before > consumed && bytes[before] == '}') {
                tries--;
                if (repair(at)) {
                    consumed = at;
                    return true;
                }
            }
        }
        return false;
    }

    private boolean repair(int eventEnd) throws IOException {
        if (bytes[consumed] != '{' || eventEnd - consumed > MAX_REPAIR_BYTES) {
            return false;
        }
        byte[] mended = EventRepair.repair(bytes, consumed, eventEnd);
        try (OffsetJsonParser parser = OffsetJsonParser.insideArray(mended, START, mended.length)) {
            event.read(parser, mended);
            if (EventBoundaries.skipSpace(mended, parser.position(), mended.length) < mended.length) {
                return false;
            }
        } catch (JsonProcessingException stillMalformed) {
            return false;
        }
        faults.count(TraceFaultCounts.Kind.REPAIRED, consumed);
        decoder.decode(event, consumed);
        return true;
    }
}
