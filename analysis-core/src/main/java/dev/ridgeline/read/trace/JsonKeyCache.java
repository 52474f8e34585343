package dev.ridgeline.read.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.batch.LittleEndianLongs;
import java.util.Arrays;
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

    /**
     * @param field which of an event's fields it is, as a key of the event
     * @param fact what it says as a key of the arguments
     * @param head with the tail and the length, this is all of a key of up to 16 bytes
     */
    record Key(String name, int field, ArgumentKind fact, byte[] bytes, long head, long tail) {
        static Key of(String name) {
            byte[] bytes = name.getBytes(UTF_8);
            return new Key(
                    name,
                    RawEvent.fieldOf(name),
                    factOf(name),
                    bytes,
                    LittleEndianLongs.prefix(bytes, 0, bytes.length),
                    tailOf(bytes, 0, bytes.length));
        }
    }

    private static final int SLOT_BITS = 11;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** Open addressing. It is emptied when a quarter full. */
    private final @Nullable Key[] slots = new Key[1 << SLOT_BITS];

    private int count;

    /** The key that these bytes spell without any escape. */
    Key of(byte[] bytes, int from, int to) {
        int length = to - from;
        long head = LittleEndianLongs.prefix(bytes, from, length);
        long tail = tailOf(bytes, from, to);
        int slot = (int) (((head + 31 * tail) * GOLDEN_RATIO) >>> (Long.SIZE - SLOT_BITS));
        Key key = slots[slot];
        return key != null
                        && key.head == head
                        && key.tail == tail
                        && key.bytes.length == length
                        && length <= 2 * Long.BYTES
                ? key
                : findOrAdd(slot, bytes, from, to);
    }

    private Key findOrAdd(int home, byte[] bytes, int from, int to) {
        int slot = home;
        for (Key key = slots[slot]; key != null; key = slots[slot]) {
            if (Arrays.equals(key.bytes, 0, key.bytes.length, bytes, from, to)) {
                return key;
            }
            slot = (slot + 1) % slots.length;
        }
        if (++count == slots.length / 4) {
            Arrays.fill(slots, null);
            count = 0;
            slot = home;
        }
        Key added = Key.of(new String(bytes, from, to - from, UTF_8));
        slots[slot] = added;
        return added;
    }

    private static long tailOf(byte[] bytes, int from, int to) {
        return to - from > Long.BYTES ? LittleEndianLongs.get(bytes, to - Long.BYTES) : 0;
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
