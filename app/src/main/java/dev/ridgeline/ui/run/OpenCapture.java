package dev.ridgeline.ui.run;

import dev.ridgeline.analysis.CaptureAnalysis;
import dev.ridgeline.analysis.Lens;
import dev.ridgeline.analysis.RoleSpan;
import dev.ridgeline.analysis.StepDetail;
import dev.ridgeline.analysis.StepId;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.SliceLookup;
import dev.ridgeline.ui.support.Background;
import dev.ridgeline.ui.support.Ink;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A capture that is on show. Its methods read the store, and are for background threads. */
public final class OpenCapture {
    private final StoredRun.Member member;
    private final Rank rank;
    private final StoredCapture stored;
    private final CaptureTimeline timeline;
    private final long shiftNs;
    private final RoleMap roleMap;
    private final List<String> laneKeys = new ArrayList<>();

    private final BitSet deviceLanes = new BitSet();

    /** By name id, filled when first needed. Threads can only race to store the same value. */
    private final @Nullable Ink[] inks;

    private @Nullable SliceLookup lookup;
    private SoftReference<CaptureAnalysis.Result> analysed = new SoftReference<>(null);

    OpenCapture(StoredRun.Member member, Rank rank, long originNs, RoleMap roleMap) {
        this.roleMap = roleMap;
        this.rank = rank;
        this.member = member;
        this.stored = member.open();
        this.timeline = new CaptureTimeline(stored);
        this.shiftNs = member.clockOffsetNs() - originNs;
        timeline.lanes().stream()
                .filter(lane -> !lane.rows().isEmpty()
                        && Set.of(SliceKind.KERNEL, SliceKind.COLLECTIVE, SliceKind.COPY)
                                .contains(timeline.kindOf(lane.rows().get(0).first())))
                .forEach(lane -> deviceLanes.set(lane.index()));
        this.inks = new Ink[timeline.nameCount()];
        Map<String, Integer> namesakes = new HashMap<>();
        for (Lane lane : timeline.lanes()) {
            String group = switch (lane.role()) {
                case COUNTER -> TrackKeys.COUNTERS;
                case COLLECTIVE_PLANE -> lane.process() + " planes";
                default -> lane.process();
            };
            String key = TrackKeys.child(TrackKeys.child(rank.key(), group), lane.name());
            laneKeys.add(key + "#" + namesakes.merge(key, 1, Integer::sum));
        }
    }

    public StoredRun.Member member() {
        return member;
    }

    public Rank rank() {
        return rank;
    }

    public CaptureTimeline timeline() {
        Background.checkOffUiThread();
        return timeline;
    }

    /** Added to the capture's times, it gives positions from the run's origin. */
    public long shiftNs() {
        return shiftNs;
    }

    public String keyOf(Lane lane) {
        return laneKeys.get(lane.index());
    }

    /** For sources that do not say which lanes are a device's. Any thread may ask. */
    public boolean startsOnDevice(Lane lane) {
        return deviceLanes.get(lane.index());
    }

    public Spot spotOf(int slice) {
        return new Spot(
                keyOf(timeline().laneOf(slice)),
                timeline.depthOf(slice),
                timeline.spanOf(slice).shifted(shiftNs));
    }

    /** Slices of one name are of one kind, so the first that is asked about decides. */
    public Ink inkOf(int slice, int name) {
        Ink ink = inks[name];
        if (ink == null) {
            ink = switch (timeline.kindOf(slice)) {
                case KERNEL -> Ink.COMPUTE;
                case CONTROL -> Ink.IDLE;
                default -> Ink.ofName(timeline.name(name));
            };
            inks[name] = ink;
        }
        return ink;
    }

    public List<StepDetail> steps() {
        return analysis().steps();
    }

    /** Roles only: any other range has its own slice. */
    public List<RoleSpan> roles() {
        return analysis().spans();
    }

    public Optional<StepDetail> step(StepId id) {
        return steps().stream().filter(step -> step.summary().id().equals(id)).findFirst();
    }

    public Focus focusOn(int slice) {
        return new SliceFocus(this, lookup(), slice).build();
    }

    private synchronized SliceLookup lookup() {
        if (lookup == null) {
            lookup = new SliceLookup(timeline());
        }
        return lookup;
    }

    private synchronized CaptureAnalysis.Result analysis() {
        Background.checkOffUiThread();
        CaptureAnalysis.Result known = analysed.get();
        if (known == null) {
            known = CaptureAnalysis.of(stored, new Lens(roleMap, Set.of(), false, shiftNs, true));
            analysed = new SoftReference<>(known);
        }
        return known;
    }
}
