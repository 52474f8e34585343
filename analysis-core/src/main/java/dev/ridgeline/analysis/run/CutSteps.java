package dev.ridgeline.analysis.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.analysis.steps.TaskCounts;
import dev.ridgeline.model.Note;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.WarningCode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Tells which steps were not recorded whole. A trace is often written lane by lane, so a cut file can lack a part of
 * every step, and where the cut lies says little. A step of such a file is whole if it has the tasks that a whole step has.
 */
final class CutSteps {
    /** Dynamic shapes change the counts a little. */
    private static final double TOLERANCE = 0.05;

    private final Map<Optional<String>, Set<TaskCounts>> wholeOfRole = new HashMap<>();
    private final Map<Optional<String>, TaskCounts> mostOfRole = new HashMap<>();
    private boolean communicates;

    /** Takes a capture's steps as examples. */
    void addExamples(StoredRun.Member member, StoredCapture capture, List<StepSummary> steps) {
        communicates |=
                requireNonNullElse(capture.manifest().worldSize(), 1) > 1 || requireNonNullElse(member.rank(), 0) > 0;
        for (int index = 0; index < steps.size(); index++) {
            TaskCounts counts = steps.get(index).counts();
            Optional<String> role = roleOf(member, steps.get(index));
            if (counts != null && mayBeCut(capture)) {
                mostOfRole.merge(role, counts, TaskCounts::max);
            } else if (counts != null && !isStub(steps, index)) {
                wholeOfRole.computeIfAbsent(role, unseen -> new HashSet<>()).add(counts);
            }
        }
    }

    /** A trace that ends between two events may have been cut there. */
    static boolean mayBeCut(StoredCapture capture) {
        return capture.manifest().partial()
                || !Note.select(capture.notes(), WarningCode.UNTERMINATED).isEmpty();
    }

    /** Whether only kernels were recorded, as in a table. That has no end mark, so a cut between two rows does not show. */
    static boolean hasOnlyKernels(StepSummary step) {
        return step.marker() == null && step.idle() == null && step.id().role() == null && step.counts() != null;
    }

    /** Whether the step both has fewer kernels and ends sooner. Another stage of a pipeline has other kernels, but lasts as long. */
    static boolean stopsShortOf(StepSummary step, StepSummary other) {
        TaskCounts counts = step.counts();
        TaskCounts otherCounts = other.counts();
        StepFigures times = step.times();
        StepFigures otherTimes = other.times();
        return counts != null
                && otherCounts != null
                && times != null
                && otherTimes != null
                && (double) counts.kernels() < (1 - TOLERANCE) * (double) otherCounts.kernels()
                && (double) (times.stageNs() + times.bubbleNs())
                        < (1 - TOLERANCE) * (double) (otherTimes.stageNs() + otherTimes.bubbleNs());
    }

    /** For a capture that may be cut, after all captures of the run have been added. */
    boolean isWhole(StoredRun.Member member, List<StepSummary> steps, int index) {
        TaskCounts counts = steps.get(index).counts();
        if (counts == null) {
            return true;
        }
        Optional<String> role = roleOf(member, steps.get(index));
        boolean isLast = index == steps.size() - 1;
        Set<TaskCounts> whole = wholeOfRole.get(role);
        if (whole != null) {
            return whole.contains(counts)
                    || (!isLast && whole.stream().anyMatch(other -> counts.isWithin(TOLERANCE, other)));
        }
        // With nothing whole to compare with, the communication's lanes may be lost altogether.
        boolean repeats = index > 0 && counts.equals(steps.get(index - 1).counts());
        return (!isLast || repeats)
                && counts.kernels() > 0
                && (counts.collectives() > 0 || !communicates)
                && counts.isWithin(TOLERANCE, requireNonNull(mostOfRole.get(role)));
    }

    /** A profiler that starts or stops in mid-step leaves a first or last step with a fraction of the kernels. */
    static boolean isStub(List<StepSummary> steps, int index) {
        TaskCounts counts = steps.get(index).counts();
        if (counts == null
                || steps.size() < 2
                || (index > 0 && index < steps.size() - 1)
                || steps.get(index).id().role() != null) {
            return false;
        }
        // Of two steps, the larger may just be warm-up.
        int factor = steps.size() == 2 ? 10 : 2;
        return IntStream.range(0, steps.size())
                .filter(other -> other != index && (steps.size() == 2 || (other > 0 && other < steps.size() - 1)))
                .mapToObj(other -> steps.get(other).counts())
                .allMatch(other -> other != null && factor * counts.kernels() < other.kernels());
    }

    static Optional<String> roleOf(StoredRun.Member member, StepSummary step) {
        return Optional.ofNullable(step.id().role() != null ? step.id().role() : member.role());
    }
}
