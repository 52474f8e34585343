package dev.ridgeline.read.trace;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.batch.ByteStringInterner;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.batch.MutableSlice;
import dev.ridgeline.model.LinkKind;

/** Turns flow events, and the flows that slices carry, into link ends. They bind as in Perfetto. */
final class FlowDecoder {
    private final EventBatch batch;
    private final NameInterner words;
    /** Where launches have correlation ids, their flows only repeat those. */
    boolean sawCorrelation;

    FlowDecoder(EventBatch batch, NameInterner words) {
        this.batch = batch;
        this.words = words;
    }

    boolean wants(NameInterner.InternedName category) {
        return category.link != null && !(category.link == LinkKind.LAUNCH && sawCorrelation);
    }

    void add(RawEvent event, NameInterner.InternedName category, int lane, long timeNs, char phase) {
        LinkKind kind = requireNonNull(category.link);
        long key = keyOf(event, RawEvent.ID);
        if (kind == LinkKind.OTHER) {
            key += (31L * category.text.hashCode()
                            + words.of(event, RawEvent.NAME).text.hashCode())
                    << 32;
        }
        // The profilers whose flows we know mean the slice under the end, whether they say so or not.
        if (phase == 'f'
                && kind == LinkKind.OTHER
                && !event.text(RawEvent.BINDING_POINT).equals("e")) {
            batch.linkToNext(lane, timeNs, kind, key);
        } else if (phase != 's') {
            batch.linkAt(lane, timeNs, kind, key, true);
        }
        if (phase != 'f') {
            batch.linkAt(lane, timeNs, kind, key, false);
        }
    }

    /** For an event with a {@code bind_id}, once its slice has been added. */
    void addBound(RawEvent event, MutableSlice slice, boolean isWhole) {
        for (int direction : new int[] {RawEvent.FLOW_IN, RawEvent.FLOW_OUT}) {
            long key = ~keyOf(event, RawEvent.BIND_ID);
            if (event.text(direction).equals("true") && isWhole) {
                batch.linkLastSlice(LinkKind.OTHER, key, direction == RawEvent.FLOW_IN);
            } else if (event.text(direction).equals("true")) {
                batch.linkAt(slice.lane, slice.startNs, LinkKind.OTHER, key, direction == RawEvent.FLOW_IN);
            }
        }
    }

    /** An id that fits is its own key, which keeps the keys nearly sorted. Others are text, or have 66 bits. */
    static long keyOf(RawEvent event, int field) {
        long key = 0;
        for (int at = event.start(field); at < event.end(field); at++) {
            int digit = event.bytes[at] - '0';
            if (digit < 0 || digit > 9 || key >= Long.MAX_VALUE / 10) {
                return ByteStringInterner.hash64(event.bytes, event.start(field), event.end(field));
            }
            key = key * 10 + digit;
        }
        return key;
    }
}
