package dev.ridgeline.store.build;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LaneNames;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.tables.Lanes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which of a source's lanes belong to one capture, in which order they are shown, and under which names. */
final class LanePlan {
    private static final Comparator<String> NUMBERS_IN_ORDER = Comparator.comparingInt(
                    (String text) -> text.replaceAll("\\d+", "").length())
            .thenComparing(text -> text.replaceAll("\\d+", ""))
            .thenComparingInt(String::length)
            .thenComparing(Comparator.naturalOrder());

    private final Staging staging;
    private final Classification classification;
    private final int[] shown;
    private final int[] placeOf;
    private final int[] groups;
    private final int[] firsts;
    private final int[] counts;

    /** @param device whose lanes to keep, beside those of the host and of devices that did no work */
    LanePlan(Staging staging, Classification classification, @Nullable Integer device) {
        this.staging = staging;
        this.classification = classification;
        shown = IntStream.range(0, staging.lanes.size())
                .filter(lane -> staging.lanes.get(lane).counter() || classification.hasSlices(lane))
                .filter(lane -> belongs(classification, lane, device))
                .mapToObj(lane -> SortKey.of(staging, lane))
                .sorted(SortKey.ORDER)
                .mapToInt(SortKey::lane)
                .toArray();
        placeOf = new int[staging.lanes.size()];
        Arrays.fill(placeOf, Unknown.INDEX);
        groups = new int[shown.length];
        for (int place = 0; place < shown.length; place++) {
            placeOf[shown[place]] = place;
            String group = classification.lane(shown[place]).group();
            groups[place] = group == null ? Unknown.INDEX : staging.strings.intern(group);
        }
        firsts = new int[shown.length];
        counts = new int[shown.length];
    }

    /** A staged lane's number in the capture; {@link Unknown#INDEX} if it is left out. */
    int placeOf(int stagedLane) {
        return placeOf[stagedLane];
    }

    int groupAt(int place) {
        return groups[place];
    }

    /** Records which rows, or samples, a lane has. */
    void setRange(int place, int first, int count) {
        firsts[place] = first;
        counts[place] = count;
    }

    void write(Path folder) throws IOException {
        try (TableWriter<Lanes> table = new TableWriter<>(folder.resolve(Lanes.FILE), Lanes.class)) {
            for (int place = 0; place < shown.length; place++) {
                LaneKey key = staging.lanes.get(shown[place]);
                table.set(Lanes.PROCESS, staging.strings.intern(processName(key)))
                        .set(Lanes.NAME, staging.strings.intern(laneName(key)))
                        .set(
                                Lanes.ROLE,
                                classification.lane(shown[place]).role().ordinal())
                        .set(Lanes.FIRST, firsts[place])
                        .set(Lanes.COUNT, counts[place])
                        .endRow();
            }
            table.finish();
        }
    }

    private static boolean belongs(Classification classification, int lane, @Nullable Integer device) {
        Integer owner = classification.lane(lane).device();
        return owner == null
                || owner.equals(device)
                || !classification.workingDevices().contains(owner);
    }

    private String processName(LaneKey key) {
        LaneNames.Entry process = staging.names.process(key.process());
        String name = process.name != null
                ? process.name
                : key.process().matches("-?\\d*") ? ("Process " + key.process()).strip() : key.process();
        // A GPU trace gives the host and the device one name, and tells them apart by label.
        return process.label != null && process.label.startsWith("GPU") ? name + " (" + process.label + ")" : name;
    }

    private String laneName(LaneKey key) {
        if (key.counter()) {
            return key.layer();
        }
        String name = requireNonNullElse(
                        staging.names.thread(key.process(), key.thread()).name,
                        key.thread().matches("-?\\d+") ? "Thread " + key.thread() : key.thread())
                .strip();
        if (key.layer().isEmpty() || name.isEmpty()) {
            return name + key.layer();
        }
        return name + " (" + key.layer() + ")";
    }

    private record SortKey(int lane, long processIndex, long threadIndex, LaneKey key) {
        static final Comparator<SortKey> ORDER = Comparator.comparingLong(SortKey::processIndex)
                .thenComparing(entry -> entry.key().process(), NUMBERS_IN_ORDER)
                .thenComparing(entry -> entry.key().counter())
                .thenComparingLong(SortKey::threadIndex)
                .thenComparing(entry -> entry.key().thread(), NUMBERS_IN_ORDER)
                .thenComparing(entry -> entry.key().layer(), NUMBERS_IN_ORDER);

        static SortKey of(Staging staging, int lane) {
            LaneKey key = staging.lanes.get(lane);
            return new SortKey(
                    lane,
                    requireNonNullElse(staging.names.process(key.process()).sortIndex, Long.MAX_VALUE),
                    requireNonNullElse(staging.names.thread(key.process(), key.thread()).sortIndex, Long.MAX_VALUE),
                    key);
        }
    }
}
