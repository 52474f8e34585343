package dev.ridgeline.ui.run;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.AnalysisOptions;
import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.SliceLookup;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.theme.Palette;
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
    public final StoredRun.Member member;
    public final RankRow rank;
    private final StoredCapture stored;
    private final CaptureTimeline timeline;
    /** Added to the capture's times, it gives positions from the run's origin. */
    public final long shiftNs;

    private final RoleMap roleMap;
    private final List<String> laneKeys = new ArrayList<>();

    private final BitSet deviceLanes = new BitSet();

    /** By name id, filled when first needed. Threads can only race to store the same value. */
    private final @Nullable Palette[] colours;

    private @Nullable SliceLookup lookup;
    private SoftReference<CaptureAnalysis.Result> analysed = new SoftReference<>(null);

    OpenCapture(StoredRun.Member member, RankRow rank, long originNs, RoleMap roleMap) {
        this.roleMap = roleMap;
        this.rank = rank;
        this.member = member;
        this.stored = member.open();
        this.timeline = new CaptureTimeline(stored);
        this.shiftNs = member.clockOffsetNs() - originNs;
        timeline.lanes.stream()
                .filter(lane -> !lane.rows().isEmpty()
                        && Set.of(SliceKind.KERNEL, SliceKind.COLLECTIVE, SliceKind.COPY)
                                .contains(timeline.kindOf(lane.rows().get(0).first())))
                .forEach(lane -> deviceLanes.set(lane.index()));
        this.colours = new Palette[timeline.nameCount()];
        Map<String, Integer> countOfKey = new HashMap<>();
        for (Lane lane : timeline.lanes) {
            String group = switch (lane.role()) {
                case COUNTER -> TrackKeys.COUNTERS;
                case COLLECTIVE_PLANE -> lane.process() + " planes";
                default -> lane.process();
            };
            String key = TrackKeys.child(TrackKeys.child(rank.key(), group), lane.name());
            laneKeys.add(key + "#" + countOfKey.merge(key, 1, Integer::sum));
        }
    }

    public CaptureTimeline timeline() {
        BackgroundExecutor.checkOffUiThread();
        return timeline;
    }

    public String keyOf(Lane lane) {
        return laneKeys.get(lane.index());
    }

    /** For sources that do not say which lanes are a device's. Any thread may ask. */
    public boolean startsOnDevice(Lane lane) {
        return deviceLanes.get(lane.index());
    }

    public TimelinePosition positionOf(int slice) {
        return new TimelinePosition(
                keyOf(timeline().laneOf(slice)),
                timeline.depthOf(slice),
                timeline.spanOf(slice).shifted(shiftNs));
    }

    /** Slices of one name are of one kind, so the first that is asked about decides. */
    public Palette colourOf(int slice, int name) {
        Palette colour = colours[name];
        if (colour == null) {
            colour = switch (timeline.kindOf(slice)) {
                case KERNEL -> Palette.COMPUTE;
                case CONTROL -> Palette.IDLE;
                case COLLECTIVE ->
                    Palette.of(requireNonNullElse(
                            stored.kernelMap().kindOf(timeline.name(name)),
                            CollectiveKind.namedIn(timeline.name(name))));
                default -> Palette.ofName(timeline.name(name));
            };
            colours[name] = colour;
        }
        return colour;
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

    public SelectedItem focusOn(int slice) {
        return new SliceSelectionBuilder(this, lookup(), slice).build();
    }

    private synchronized SliceLookup lookup() {
        if (lookup == null) {
            lookup = new SliceLookup(timeline());
        }
        return lookup;
    }

    private synchronized CaptureAnalysis.Result analysis() {
        BackgroundExecutor.checkOffUiThread();
        CaptureAnalysis.Result known = analysed.get();
        if (known == null) {
            known = CaptureAnalysis.of(stored, new AnalysisOptions(roleMap, Set.of(), false, shiftNs, true, true));
            analysed = new SoftReference<>(known);
        }
        return known;
    }
}
