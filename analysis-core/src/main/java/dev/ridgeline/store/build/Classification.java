package dev.ridgeline.store.build;

import dev.ridgeline.model.Collective;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Dialect;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceLabels;
import dev.ridgeline.model.Unknown;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The dialect's reading of every lane, and of every label on each kind of lane where it occurs. */
final class Classification {
    /** A slice tag with its strings as ids. */
    record Tag(
            int name,
            SliceKind kind,
            Meaning meaning,
            Collective collective,
            int label,
            LinkKind launchLink,
            DataType dataType) {
        boolean isTask() {
            return kind == SliceKind.KERNEL || kind == SliceKind.COLLECTIVE;
        }
    }

    private final Staging staging;
    private final Dialect dialect;
    private final List<Dialect.LaneTag> laneTags = new ArrayList<>();
    private final Map<LaneRole, @Nullable Tag[]> tags = new EnumMap<>(LaneRole.class);
    private final int[] meaningsOfLane;
    private final BitSet lanesWithSlices = new BitSet();
    private final SortedSet<Integer> workingDevices = new TreeSet<>();
    private final SortedSet<String> unknownTaskTypes = new TreeSet<>();
    private int allMeanings;

    Classification(Staging staging, Dialect dialect) {
        this.staging = staging;
        this.dialect = dialect;
        for (LaneKey lane : staging.lanes) {
            laneTags.add(dialect.tagLane(
                    lane, staging.names.process(lane.process()), staging.names.thread(lane.process(), lane.thread())));
        }
        meaningsOfLane = new int[laneTags.size()];
        long[] pairs = staging.laneLabels.toLongArray();
        // In a fixed order, because tagging gives strings their ids.
        Arrays.sort(pairs);
        for (long pair : pairs) {
            classify((int) (pair >>> 32), (int) pair);
        }
    }

    Dialect.LaneTag lane(int lane) {
        return laneTags.get(lane);
    }

    /** The tags of all labels that occur on this lane, by label. */
    @Nullable
    Tag[] tagsOn(int lane) {
        return tags.computeIfAbsent(lane(lane).role(), role -> new Tag[staging.labels.size()]);
    }

    boolean hasSlices(int lane) {
        return lanesWithSlices.get(lane);
    }

    /** Old PyTorch records no backward nodes. There, a thread that makes gradients and holds no steps is all backward. */
    boolean isAllBackward(int lane) {
        return !Meaning.BACKWARD_NODE.isIn(allMeanings)
                && Meaning.GRADIENT.isIn(meaningsOfLane[lane])
                && !Meaning.STEP.isIn(meaningsOfLane[lane]);
    }

    /** The devices that ran a kernel or a collective; none if the source states its one device. */
    SortedSet<Integer> workingDevices() {
        return workingDevices;
    }

    /** The one device that the lanes name, for a source in which none did any work. */
    @Nullable
    Integer onlyDevice() {
        List<Integer> named = lanesWithSlices.stream()
                .mapToObj(lane -> lane(lane).device())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return named.size() == 1 ? named.get(0) : null;
    }

    SortedSet<String> unknownTaskTypes() {
        return unknownTaskTypes;
    }

    private void classify(int lane, int label) {
        @Nullable Tag[] known = tagsOn(lane);
        Tag tag = known[label];
        if (tag == null) {
            tag = tagOf(lane(lane).role(), label);
            known[label] = tag;
        }
        lanesWithSlices.set(lane);
        meaningsOfLane[lane] |= tag.meaning().bit();
        allMeanings |= tag.meaning().bit();
        Integer device = lane(lane).device();
        if (tag.isTask() && device != null && staging.facts().device == null) {
            workingDevices.add(device);
        }
    }

    private Tag tagOf(LaneRole role, int label) {
        SliceLabels labels = staging.labels;
        String taskType = text(labels.taskType(label));
        Dialect.SliceTag tag = dialect.tagSlice(
                role,
                new Dialect.SliceFacts(
                        text(labels.name(label)), text(labels.category(label)), taskType, labels.statedKind(label)));
        if (!tag.understood()) {
            unknownTaskTypes.add(taskType);
        }
        String word = tag.label();
        return new Tag(
                labels.name(label),
                tag.kind(),
                tag.meaning(),
                tag.collective(),
                word == null ? Unknown.INDEX : staging.strings.intern(word),
                tag.launchLink(),
                labels.dataType(label));
    }

    private String text(int id) {
        return id == Unknown.INDEX ? "" : staging.strings.text(id);
    }
}
