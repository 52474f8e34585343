package dev.ridgeline.read.trace;

import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.batch.MemoryRecord;
import dev.ridgeline.model.Missing;
import org.apache.commons.lang3.math.NumberUtils;

/** Turns Kineto's events of allocations and frees into memory records. */
final class MemoryEventDecoder {
    private static final long HOST = 0;

    private MemoryEventDecoder() {}

    static void add(RawEvent event, long timeNs, int lane, EventBatch batch) {
        long device = numberOf(event, "Device Id");
        batch.addMemory(
                numberOf(event, "Device Type") == HOST ? MemoryRecord.Kind.HOST_EVENT : MemoryRecord.Kind.DEVICE_EVENT,
                timeNs,
                device < 0 || device > Short.MAX_VALUE ? null : Integer.valueOf((int) device),
                lane,
                numberOf(event, "Bytes"),
                addressOf(event),
                numberOf(event, "Total Allocated"),
                numberOf(event, "Total Reserved"));
    }

    private static long numberOf(RawEvent event, String argument) {
        int field = event.argument(argument);
        return field < 0 ? Missing.VALUE : event.number(field, 0);
    }

    /** An address can use all 64 bits. */
    private static long addressOf(RawEvent event) {
        int field = event.argument("Addr");
        return field < 0 ? Missing.VALUE : NumberUtils.toLong(event.text(field), Missing.VALUE);
    }
}
