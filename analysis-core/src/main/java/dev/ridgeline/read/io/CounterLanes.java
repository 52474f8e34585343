package dev.ridgeline.read.io;

import dev.ridgeline.model.LaneKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The counters of a table in which each row has a value of several series, for the device and the component that it names. */
public final class CounterLanes {
    private final BatchWriter feed;
    private final String process;
    private final List<String> series;
    private final Map<@Nullable Integer, Map<String, List<LaneKey>>> known = new HashMap<>();
    private List<LaneKey> selected = List.of();

    /** @param series what follows the component in each counter's name */
    public CounterLanes(BatchWriter feed, String process, List<String> series) {
        this.feed = feed;
        this.process = process;
        this.series = series;
    }

    /** Starts a row. */
    public void select(@Nullable Integer device, String component) {
        Map<String, List<LaneKey>> ofDevice = known.get(device);
        List<LaneKey> lanes = ofDevice == null ? null : ofDevice.get(component);
        selected = lanes != null ? lanes : add(device, component);
    }

    public void addSample(int indexOfSeries, long timeNs, double value) {
        feed.batch.addSample(feed.batch.lane(selected.get(indexOfSeries)), timeNs, value);
    }

    private List<LaneKey> add(@Nullable Integer device, String component) {
        AscendLanes layout = new AscendLanes(feed);
        List<LaneKey> lanes = series.stream()
                .map(name -> layout.counter(process, device, component + name))
                .toList();
        known.computeIfAbsent(device, unseen -> new HashMap<>()).put(component, lanes);
        return lanes;
    }
}
