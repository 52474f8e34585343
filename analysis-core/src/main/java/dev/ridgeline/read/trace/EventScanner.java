package dev.ridgeline.read.trace;

import static dev.ridgeline.read.trace.JsonValues.DECLINED;

import dev.ridgeline.batch.LittleEndianLongs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The fast way through an event. A trace's events have few layouts: between their values stand the same keys and spaces
 * again and again. Once Jackson has read an event, another of its layout needs only those stretches compared and its values
 * passed over. Any other event is declined.
 */
final class EventScanner {
    /** So many zeros must follow the content. They end every loop, and make room for reading whole words. */
    static final int PADDING = 16;

    /** With these limits, keys that never repeat cost neither memory nor long searches. */
    private static final int MOST_LEARNT_BYTES = 256 * 1024;

    private static final int MOST_ALTERNATIVES = 128;
    private static final int BYTES_PER_STEP = 64;

    private static final byte STRING = '"';
    private static final byte NUMBER = '0';
    private static final byte END = 0;

    /** Layouts that begin alike share their first steps. */
    private final Step root = new Step(new byte[0], END, 0);

    private int learntBytes;

    /** Fills the event from the object that opens at {@code from}, and returns the offset after it. */
    int scan(byte[] bytes, int from, RawEvent event) {
        event.clear(bytes);
        Step taken = root;
        Step refused = null;
        int at = from;
        for (Step step = taken.first; step != null; ) {
            int start = at + step.length;
            int end = step.isAt(bytes, at) ? step.endOfValue(bytes, start) : DECLINED;
            if (end == DECLINED) {
                refused = step;
                step = step.alternative;
                continue;
            }
            if (refused != null) {
                taken.tryFirst(step, refused);
                refused = null;
            }
            if (step.layout != null) {
                event.setLayout(step.layout);
                return end;
            }
            event.set(step.field, start, end);
            at = end;
            taken = step;
            step = step.first;
        }
        return DECLINED;
    }

    /** Takes the layout of the event that Jackson has just read from between these offsets into the same {@link RawEvent}. */
    void learn(RawEvent event, int from, int to) {
        if (learntBytes > MOST_LEARNT_BYTES) {
            root.first = null;
            learntBytes = 0;
        }
        Step step = root;
        int at = from;
        for (RawEvent.Value value : event.valuesRead()) {
            step = stepAfter(
                    step,
                    Arrays.copyOfRange(event.bytes, at, value.start()),
                    kindOf(event.bytes, value.start()),
                    value.field());
            at = value.end();
        }
        stepAfter(step, Arrays.copyOfRange(event.bytes, at, to), END, 0).layout = event.layout();
    }

    private Step stepAfter(Step previous, byte[] text, byte kind, int field) {
        Step step = previous.first;
        for (int tried = 1; step != null; tried++) {
            if (step.kind == kind && Arrays.equals(step.text, text)) {
                return step;
            }
            step.alternative = tried < MOST_ALTERNATIVES ? step.alternative : null;
            step = step.alternative;
        }
        step = new Step(text, kind, field);
        step.alternative = previous.first;
        previous.first = step;
        learntBytes += BYTES_PER_STEP + text.length;
        return step;
    }

    /** Of lists, objects and words, the first byte. So null, which stands for an absent field, has a step of its own. */
    private static byte kindOf(byte[] bytes, int start) {
        return bytes[start - 1] == '"' ? STRING : bytes[start] <= '9' ? NUMBER : bytes[start];
    }

    /** The text from the end of one value to the start of the next, and that value; or the text that ends the event. */
    private static final class Step {
        private final byte[] text;
        private final int length;
        private final byte kind;
        private final int field;

        /** The text's first 16 bytes. */
        private final long head;

        private final long headMask;
        private final long neck;
        private final long neckMask;

        /** Of the steps that can follow, the one that was taken last. */
        private @Nullable Step first;

        private @Nullable Step alternative;
        private RawEvent.@Nullable Layout layout;

        Step(byte[] text, byte kind, int field) {
            this.text = text;
            this.length = text.length;
            this.kind = kind;
            this.field = field;
            byte[] padded = Arrays.copyOf(text, 2 * Long.BYTES);
            head = LittleEndianLongs.get(padded, 0);
            neck = LittleEndianLongs.get(padded, Long.BYTES);
            Arrays.fill(padded, 0, Math.min(length, padded.length), (byte) -1);
            headMask = LittleEndianLongs.get(padded, 0);
            neckMask = LittleEndianLongs.get(padded, Long.BYTES);
        }

        boolean isAt(byte[] bytes, int at) {
            return (((LittleEndianLongs.get(bytes, at) & headMask) ^ head)
                                    | ((LittleEndianLongs.get(bytes, at + Long.BYTES) & neckMask) ^ neck))
                            == 0
                    && (length <= 2 * Long.BYTES || restIsAt(bytes, at));
        }

        private boolean restIsAt(byte[] bytes, int at) {
            long difference = 0;
            for (int done = 2 * Long.BYTES; done < length && difference == 0; done += Long.BYTES) {
                int word = Math.min(done, length - Long.BYTES);
                difference = LittleEndianLongs.get(bytes, at + word) ^ LittleEndianLongs.get(text, word);
            }
            return difference == 0;
        }

        int endOfValue(byte[] bytes, int start) {
            if (kind == STRING) {
                return JsonValues.string(bytes, start);
            } else if (kind == NUMBER) {
                return JsonValues.number(bytes, start);
            }
            return kind == END ? start : bytes[start] == kind ? JsonValues.value(bytes, start, 0) : DECLINED;
        }

        void tryFirst(Step step, Step before) {
            before.alternative = step.alternative;
            step.alternative = first;
            first = step;
        }
    }
}
