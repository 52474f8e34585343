package dev.ridgeline.query.tables;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.tables.Tasks;
import dev.ridgeline.timeline.CaptureTimeline;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The step that each slice of a capture belongs to. The device runs behind the host, so a task goes by the step that issued it. */
final class StepLookup {
    /** Where a slice belongs. */
    record Place(@Nullable String step, PhaseSpan.@Nullable Phase phase, boolean isChosen) {}

    private final QueriedCapture capture;
    private final Place outside;
    private final Int2ObjectMap<Place> ofTask = new Int2ObjectOpenHashMap<>();
    private final NavigableMap<Long, Place> onHost = new TreeMap<>();
    private final NavigableMap<Long, Place> onDevice = new TreeMap<>();

    StepLookup(QueriedCapture capture) {
        this.capture = capture;
        outside = new Place(null, null, !capture.run.choosesSteps());
        Map<Place, Place> shared = new HashMap<>();
        for (StepDetail step : CaptureAnalysis.of(
                        capture.stored, capture.run.optionsFor(capture.member), (task, strings, totals) -> {
                            if (totals != null) {
                                ofTask.put(
                                        task.getInt(Tasks.SLICE),
                                        shared.computeIfAbsent(
                                                placeIn(totals.step.label, totals.phases.phaseOf(task)),
                                                place -> place));
                            }
                        })
                .steps()) {
            Place place = placeIn(step.summary().label(), null);
            add(
                    onHost,
                    step.summary().marker() != null
                            ? step.summary().marker()
                            : step.summary().onDevice(),
                    place);
            add(onDevice, step.summary().onDevice(), place);
        }
    }

    Place ofTask(int slice) {
        return ofTask.getOrDefault(slice, outside);
    }

    Place ofSlice(int slice) {
        CaptureTimeline timeline = capture.timeline.get();
        SliceKind kind = timeline.kindOf(slice);
        if (kind == SliceKind.KERNEL || kind == SliceKind.COLLECTIVE) {
            return ofTask(slice);
        }
        return at(
                kind.isDeviceTask() || kind == SliceKind.DEVICE_RANGE || kind == SliceKind.DERIVED ? onDevice : onHost,
                timeline.startOf(slice));
    }

    Place onHostAt(long timeNs) {
        return at(onHost, timeNs);
    }

    private Place at(NavigableMap<Long, Place> steps, long timeNs) {
        Map.Entry<Long, Place> last = steps.floorEntry(timeNs);
        return last == null ? outside : last.getValue();
    }

    private Place placeIn(@Nullable String step, PhaseSpan.@Nullable Phase phase) {
        return new Place(step, phase, capture.run.includesStep(capture.member, step));
    }

    private void add(NavigableMap<Long, Place> steps, @Nullable TimeSpan span, Place place) {
        if (span != null) {
            steps.put(span.startNs(), place);
            steps.putIfAbsent(span.endNs(), outside);
        }
    }
}
