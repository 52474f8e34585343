package dev.ridgeline.read.trace;

import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.Missing;
import dev.ridgeline.read.io.DecimalParser;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;

/** Turns counter events into samples. A series is a process, a name and one key of the arguments. */
final class CounterDecoder {

    private static final int WORD_BITS = 21;

    private final EventBatch batch;
    private final NameInterner names;
    /** The lanes of each counter's keys. */
    private final Long2ObjectOpenHashMap<Object2IntOpenHashMap<String>> lanes = new Long2ObjectOpenHashMap<>();

    CounterDecoder(EventBatch batch, NameInterner names) {
        this.batch = batch;
        this.names = names;
    }

    void clear() {
        lanes.clear();
    }

    void add(RawEvent event, long timeNs) {
        int selectorField = selectorOf(event);
        NameInterner.InternedName process = names.of(event, RawEvent.PROCESS);
        NameInterner.InternedName name = names.of(event, RawEvent.NAME);
        NameInterner.InternedName selector = names.of(event, selectorField < 0 ? RawEvent.ID : selectorField);
        Object2IntOpenHashMap<String> laneOfKey = lanes.computeIfAbsent(
                ((long) process.index << WORD_BITS | name.index) << WORD_BITS | selector.index,
                unseen -> new Object2IntOpenHashMap<>(2));
        for (int field = RawEvent.FIRST_ARGUMENT; field < event.fieldCount(); field++) {
            double value = field == selectorField
                    ? Double.NaN
                    : DecimalParser.toDouble(event.bytes, event.start(field), event.end(field));
            if (Double.isFinite(value)) {
                String key = event.key(field).name();
                int lane = laneOfKey.getOrDefault(key, Missing.INDEX);
                if (lane == Missing.INDEX) {
                    lane = batch.lane(LaneKey.series(process.text, seriesName(name.text, selector.text, key)));
                    laneOfKey.put(key, lane);
                }
                batch.addSample(lane, timeNs, value);
            }
        }
    }

    /** The argument that selects a series and is no value, or -1. */
    private static int selectorOf(RawEvent event) {
        for (int field = RawEvent.FIRST_ARGUMENT; field < event.fieldCount(); field++) {
            if (event.key(field).kind() == ArgumentKey.Kind.SERIES) {
                return field;
            }
        }
        return -1;
    }

    private static String seriesName(String counter, String selector, String key) {
        String name = selector.isEmpty() ? counter : counter + " " + selector;
        return key.equals("value") || key.equals(counter) ? name : name + ": " + key;
    }
}
