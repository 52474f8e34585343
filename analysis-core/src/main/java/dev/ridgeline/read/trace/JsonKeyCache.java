package dev.ridgeline.read.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.batch.ByteStringInterner;
import dev.ridgeline.batch.LittleEndianLongs;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The keys that were seen lately. A trace has a few dozen, so each is decoded and looked into about once. */
final class JsonKeyCache {
    /** What an argument says about its slice. */
    enum ArgumentKind {
        NONE,
        TASK_TYPE,
        CORRELATION,
        ELEMENTS,
        DATA_TYPE,
        IS_RANGE,
        GROUP,
        DEVICE,
        SERIES
    }

    /** A key, and what is known about it. */
    static final class Key {
        final String name;

        /** Which of an event's fields it is, as a key of the event. */
        final int field;

        /** What it says as a key of the arguments. */
        final ArgumentKind fact;

        /** The keys that came after it last time, and first within its value. Events of one kind repeat their order. */
        Key next = this;

        Key firstInside = this;

        private final byte[] bytes;

        /** The first and the last eight bytes of {@code "name":}. */
        private final long head;

        private final long headMask;
        private final long tail;

        /** Of {@code "name":}. */
        final int spelledLength;

        Key(String name) {
            this.name = name;
            field = RawEvent.fieldOf(name);
            fact = factOf(name);
            bytes = ('"' + name + "\":").getBytes(UTF_8);
            spelledLength = bytes.length;
            head = LittleEndianLongs.prefix(bytes, 0, spelledLength);
            headMask = spelledLength >= Long.BYTES ? -1 : (1L << (Byte.SIZE * spelledLength)) - 1;
            tail = spelledLength > Long.BYTES ? LittleEndianLongs.get(bytes, spelledLength - Long.BYTES) : 0;
        }

        /** Whether it stands there with its quotes and its colon. */
        boolean isAt(byte[] text, int quote) {
            return (LittleEndianLongs.get(text, quote) & headMask) == head
                    && (spelledLength <= Long.BYTES
                            || (spelledLength <= 2 * Long.BYTES
                                    ? LittleEndianLongs.get(text, quote + spelledLength - Long.BYTES) == tail
                                    : quote + spelledLength <= text.length
                                            && Arrays.equals(
                                                    bytes, 0, spelledLength, text, quote, quote + spelledLength)));
        }
    }

    private static final int SLOT_BITS = 11;

    /** Open addressing. It is emptied when a quarter full. */
    private final @Nullable Key[] slots = new Key[1 << SLOT_BITS];

    private int count;

    /** The key between these quotes, which holds no escape and is followed by its colon. */
    Key of(byte[] bytes, int quote, int closingQuote) {
        int home = (int) ByteStringInterner.hash64(bytes, quote, closingQuote) & (slots.length - 1);
        int slot = home;
        for (Key key = slots[slot]; key != null; key = slots[slot]) {
            if (key.isAt(bytes, quote)) {
                return key;
            }
            slot = (slot + 1) % slots.length;
        }
        if (++count == slots.length / 4) {
            // Otherwise a chain of keys that never repeat would stay in memory.
            Arrays.stream(slots).filter(Objects::nonNull).forEach(key -> {
                key.next = key;
                key.firstInside = key;
            });
            Arrays.fill(slots, null);
            count = 0;
            slot = home;
        }
        Key added = new Key(new String(bytes, quote + 1, closingQuote - quote - 1, UTF_8));
        slots[slot] = added;
        return added;
    }

    private static ArgumentKind factOf(String argument) {
        return switch (argument) {
            case "Task Type", "Collective name", "domain" -> ArgumentKind.TASK_TYPE;
            case "connection_id", "correlation" -> ArgumentKind.CORRELATION;
            case "count", "In msg nelems" -> ArgumentKind.ELEMENTS;
            case "data_type", "dtype" -> ArgumentKind.DATA_TYPE;
            case "event_type" -> ArgumentKind.IS_RANGE;
            case "Process Group Name", "commName" -> ArgumentKind.GROUP;
            case "device" -> ArgumentKind.DEVICE;
            case "acc_id" -> ArgumentKind.SERIES;
            default -> ArgumentKind.NONE;
        };
    }
}
