package dev.ridgeline.store.build;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LaneNames;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Lanes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Which of a source's lanes belong to one capture, in which order they are shown, and under which names. */
final class LaneOrder {
    /** Orders names so that those which differ only in a number follow that number. */
    private record NumberedName(String text, String withoutDigits) {
        static final Comparator<NumberedName> ORDER = Comparator.comparingInt(
                        (NumberedName name) -> name.withoutDigits.length())
                .thenComparing(NumberedName::withoutDigits)
                .thenComparingInt(name -> name.text.length())
                .thenComparing(NumberedName::text);

        NumberedName(String text) {
            this(text, StringUtils.replaceChars(text, "0123456789", ""));
        }
    }

    private final EventCollector collector;
    private final SliceClassifier classifier;
    private final int[] shown;
    private final int[] placeOf;
    private final int[] groups;
    private final int[] firsts;
    private final int[] counts;

    /** @param belongs whether a lane of the source is the capture's */
    LaneOrder(EventCollector collector, SliceClassifier classifier, IntPredicate belongs) {
        this.collector = collector;
        this.classifier = classifier;
        shown = IntStream.range(0, collector.lanes.size())
                .filter(lane -> collector.lanes.get(lane).counter() || classifier.hasSlices(lane))
                .filter(belongs)
                .mapToObj(lane -> SortKey.of(collector, lane))
                .sorted(SortKey.ORDER)
                .mapToInt(SortKey::lane)
                .toArray();
        placeOf = new int[collector.lanes.size()];
        Arrays.fill(placeOf, Missing.INDEX);
        groups = new int[shown.length];
        for (int place = 0; place < shown.length; place++) {
            placeOf[shown[place]] = place;
            String group = classifier.lane(shown[place]).group();
            groups[place] = group == null ? Missing.INDEX : collector.strings.intern(group);
        }
        firsts = new int[shown.length];
        counts = new int[shown.length];
    }

    /** A staged lane's number in the capture; {@link Missing#INDEX} if it is left out. */
    int placeOf(int stagedLane) {
        return placeOf[stagedLane];
    }

    int groupAt(int place) {
        return groups[place];
    }

    LaneKey keyAt(int place) {
        return collector.lanes.get(shown[place]);
    }

    /** Records which rows, or samples, a lane has. */
    void setRange(int place, int first, int count) {
        firsts[place] = first;
        counts[place] = count;
    }

    void write(Path folder) throws IOException {
        try (TableWriter<Lanes> table = CaptureTable.LANES.createIn(folder)) {
            for (int place = 0; place < shown.length; place++) {
                LaneKey key = collector.lanes.get(shown[place]);
                table.set(Lanes.PROCESS, collector.strings.intern(processName(key)))
                        .set(Lanes.NAME, collector.strings.intern(laneName(key)))
                        .set(Lanes.ROLE, classifier.lane(shown[place]).role().ordinal())
                        .set(Lanes.FIRST, firsts[place])
                        .set(Lanes.COUNT, counts[place])
                        .endRow();
            }
            table.finish();
        }
    }

    private String processName(LaneKey key) {
        LaneNames.Entry process = collector.names.process(key.process());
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
                        collector.names.thread(key.process(), key.thread()).name,
                        key.thread().matches("-?\\d+") ? "Thread " + key.thread() : key.thread())
                .strip();
        if (key.layer().isEmpty() || name.isEmpty()) {
            return name + key.layer();
        }
        return name + " (" + key.layer() + ")";
    }

    private record SortKey(
            int lane,
            long processIndex,
            long threadIndex,
            boolean isCounter,
            NumberedName process,
            NumberedName thread,
            NumberedName layer) {
        static final Comparator<SortKey> ORDER = Comparator.comparingLong(SortKey::processIndex)
                .thenComparing(SortKey::process, NumberedName.ORDER)
                .thenComparing(SortKey::isCounter)
                .thenComparingLong(SortKey::threadIndex)
                .thenComparing(SortKey::thread, NumberedName.ORDER)
                .thenComparing(SortKey::layer, NumberedName.ORDER);

        static SortKey of(EventCollector collector, int lane) {
            LaneKey key = collector.lanes.get(lane);
            return new SortKey(
                    lane,
                    requireNonNullElse(collector.names.process(key.process()).sortIndex, Long.MAX_VALUE),
                    requireNonNullElse(collector.names.thread(key.process(), key.thread()).sortIndex, Long.MAX_VALUE),
                    key.counter(),
                    new NumberedName(key.process()),
                    new NumberedName(key.thread()),
                    new NumberedName(key.layer()));
        }
    }
}
