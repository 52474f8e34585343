package dev.ridgeline.store.build;

import dev.ridgeline.batch.SliceLabels;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Dialect;
import dev.ridgeline.model.Dialect.SliceDescription;
import dev.ridgeline.model.HostWork;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The dialect's reading of every lane, and of every label on each kind of lane where it occurs. */
final class SliceClassifier {
    /** A slice tag with its strings as ids. */
    record Tag(
            int name,
            SliceKind kind,
            SliceMeaning meaning,
            CollectiveKind collective,
            int label,
            LinkKind launchLink,
            DataType dataType,
            HostWork hostWork) {
        boolean isTask() {
            return kind == SliceKind.KERNEL || kind == SliceKind.COLLECTIVE;
        }
    }

    private final EventCollector collector;
    final Dialect dialect;
    private final List<Dialect.LaneTag> laneTags = new ArrayList<>();
    private final Map<LaneRole, @Nullable Tag[]> tags = new EnumMap<>(LaneRole.class);
    private final int[] meaningsOfLane;
    private final BitSet lanesWithSlices = new BitSet();
    private final BitSet lanesWithTransfers = new BitSet();
    private final BitSet lanesWithTasks = new BitSet();
    private final BitSet lanesWithCalls = new BitSet();

    final SortedSet<String> unknownTaskTypes = new TreeSet<>();
    /** Whether the job has no device, so that the host's operators are its kernels. */
    final boolean computesOnHost;

    private int allMeanings;

    SliceClassifier(EventCollector collector, Dialect dialect) {
        this.collector = collector;
        this.dialect = dialect;
        for (LaneKey lane : collector.lanes) {
            laneTags.add(dialect.tagLane(
                    lane,
                    collector.names.process(lane.process()),
                    collector.names.thread(lane.process(), lane.thread())));
        }
        computesOnHost = showsNoDevice();
        meaningsOfLane = new int[laneTags.size()];
        long[] pairs = collector.laneLabels.toLongArray();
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
        return tags.computeIfAbsent(lane(lane).role(), role -> new Tag[collector.labels.size()]);
    }

    boolean hasSlices(int lane) {
        return lanesWithSlices.get(lane);
    }

    boolean hasTasks(int lane) {
        return lanesWithTasks.get(lane);
    }

    boolean hasSteps(int lane) {
        return SliceMeaning.STEP.isIn(meaningsOfLane[lane]);
    }

    /** The operators of such a thread are pieces of its transfers, and no computing. */
    boolean onlyCommunicates(int lane) {
        return lanesWithTransfers.get(lane) && !lanesWithCalls.get(lane);
    }

    /** Old PyTorch records no backward nodes. There, a thread that makes gradients and holds no steps is all backward. */
    boolean isAllBackward(int lane) {
        return !SliceMeaning.BACKWARD_NODE.isIn(allMeanings)
                && SliceMeaning.GRADIENT.isIn(meaningsOfLane[lane])
                && !SliceMeaning.STEP.isIn(meaningsOfLane[lane]);
    }

    private void classify(int lane, int label) {
        @Nullable Tag[] known = tagsOn(lane);
        Tag tag = known[label];
        if (tag == null) {
            tag = tagOf(lane(lane).role(), label);
            known[label] = tag;
        }
        lanesWithSlices.set(lane);
        if (tag.hostWork() == HostWork.TRANSFER || tag.hostWork() == HostWork.CALL) {
            (tag.hostWork() == HostWork.CALL ? lanesWithCalls : lanesWithTransfers).set(lane);
        }
        meaningsOfLane[lane] |= tag.meaning().bit();
        allMeanings |= tag.meaning().bit();
        if (tag.isTask()) {
            lanesWithTasks.set(lane);
        }
    }

    private Tag tagOf(LaneRole role, int label) {
        SliceLabels labels = collector.labels;
        SliceDescription stated = describe(label, labels.statedKind(label));
        HostWork work = computesOnHost ? dialect.hostWorkOf(stated) : HostWork.NONE;
        Dialect.SliceTag tag =
                dialect.tagSlice(role, work == HostWork.TRANSFER ? describe(label, SliceKind.COLLECTIVE) : stated);
        if (!tag.understood()) {
            unknownTaskTypes.add(stated.taskType());
        }
        String word = tag.label();
        return new Tag(
                labels.name(label),
                tag.kind(),
                tag.meaning(),
                tag.collective(),
                word == null ? Missing.INDEX : collector.strings.intern(word),
                tag.launchLink(),
                labels.dataType(label),
                work);
    }

    private SliceDescription describe(int label, @Nullable SliceKind statedKind) {
        SliceLabels labels = collector.labels;
        return new SliceDescription(
                text(labels.name(label)), text(labels.category(label)), text(labels.taskType(label)), statedKind);
    }

    /** Without a header, transfers on the host are the only sign of such a job. */
    private boolean showsNoDevice() {
        Boolean stated = collector.facts().hasDevice;
        boolean transfers = false;
        for (int label = 0; label < collector.labels.size() && !Boolean.TRUE.equals(stated); label++) {
            SliceKind kind = collector.labels.statedKind(label);
            HostWork work = dialect.hostWorkOf(describe(label, null));
            if (work == HostWork.SIGN_OF_DEVICE || (kind != null && kind != SliceKind.RANGE)) {
                return false;
            }
            transfers |= work == HostWork.TRANSFER;
        }
        return Boolean.FALSE.equals(stated) || (transfers && laneTags.stream().allMatch(lane -> lane.device() == null));
    }

    private String text(int id) {
        return id == Missing.INDEX ? "" : collector.strings.text(id);
    }
}
