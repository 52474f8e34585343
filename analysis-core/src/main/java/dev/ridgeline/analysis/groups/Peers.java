package dev.ridgeline.analysis.groups;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.steps.TaskCounts;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which ranks do the same work, and may so be compared: those of one role and one pipeline stage. */
public final class Peers {
    /** @param stage the stage's number, or else what tells ranks of unknown stages apart */
    public record Key(@Nullable String role, @Nullable Object stage) {}

    private final JobCollectives job;
    private final List<StepRow<StepSummary>> steps;

    /** Of the ranks that pass messages, but in no known pipeline. Another stage has another number of kernels. */
    private final Map<Message, Object> unknownStages = new HashMap<>();

    public Peers(JobCollectives job) {
        this.job = job;
        steps = job.steps.rows().stream()
                .filter(row -> row.figures().times() != null)
                .toList();
        for (StepRow<StepSummary> row : steps) {
            TaskCounts counts = row.figures().counts();
            Long waitNs = requireNonNull(row.figures().times()).pipelineWaitNs();
            if (!job.paired.sendsOfGroup().isEmpty() && (waitNs == null || waitNs > 0)) {
                Message rank = CaptureStep.of(row).member().rankTitle();
                unknownStages.putIfAbsent(rank, counts == null ? rank : List.of(counts.kernels()));
            }
        }
    }

    /** A rollout engine divides the model in its own way. */
    public Key keyOf(StepRow<?> row) {
        Integer stage = job.stages.stageOf(row.rank());
        return new Key(
                row.role(),
                RoleMap.ROLLOUT.equals(row.role())
                        ? null
                        : stage != null
                                ? stage
                                : unknownStages.get(CaptureStep.of(row).member().rankTitle()));
    }

    /** The steps of all ranks, with those of peers together. */
    public Collection<List<StepRow<StepSummary>>> sets() {
        return Lists.groupBy(steps, this::keyOf).values();
    }
}
