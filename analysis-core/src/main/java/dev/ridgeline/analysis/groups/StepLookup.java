package dev.ridgeline.analysis.groups;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.scan.EnclosingSpans;
import dev.ridgeline.result.StepRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the step of a collective among one capture's steps. */
final class StepLookup {
    private final Map<String, StepRow<StepSummary>> byLabel = new HashMap<>();
    private final EnclosingSpans<StepRow<StepSummary>> byTime;
    private final Optional<StepRow<StepSummary>> unmarked;

    StepLookup(List<StepRow<StepSummary>> steps) {
        steps.stream()
                .filter(step -> step.step() != null && step.figures().id().role() == null)
                .forEach(step -> byLabel.putIfAbsent(requireNonNull(step.step()), step));
        byTime = new EnclosingSpans<>(
                steps.stream().filter(step -> step.figures().marker() != null).toList(),
                step -> requireNonNull(step.figures().marker()));
        unmarked =
                steps.stream().filter(step -> step.figures().marker() == null).findFirst();
    }

    Optional<StepRow<StepSummary>> stepOf(CollectiveCall call) {
        List<StepRow<StepSummary>> around = new ArrayList<>(1);
        byTime.forEachAt(call.hostNs(), step -> {
            if (call.step() == null
                    || step.figures().id().role() != null
                    || call.step().equals(step.step())) {
                around.add(step);
            }
        });
        return around.stream()
                .findFirst()
                .or(() -> call.step() == null ? unmarked : Optional.ofNullable(byLabel.get(call.step())));
    }
}
