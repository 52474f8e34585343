package dev.ridgeline.analysis.compare;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.io.Progress;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the run that is most likely the same job as another, from manifests and saved results alone. */
public final class RelatedRuns {
    /** A change such as fusing kernels or recomputing alters their number by up to this factor. */
    private static final double KERNELS_FACTOR = 1.5;

    /** Of a run's first capture. */
    private record Traits(StoredRun run, @Nullable Long gradientBytes, double kernelsPerStep, Set<String> roles) {}

    private RelatedRuns() {}

    /** Empty if none shows a sign of being the same job. */
    public static Optional<StoredRun> closestTo(StoredRun run, List<StoredRun> others, Progress progress) {
        return traitsOf(run, progress)
                .flatMap(own -> others.stream()
                        .flatMap(other -> traitsOf(other, progress).stream())
                        .filter(other -> areRelated(own, other))
                        .max(Comparator.<Traits>comparingInt(other -> sharedStart(own.run.name(), other.run.name()))
                                .thenComparingInt(other -> sharedStart(own.run.source(), other.run.source()))
                                .thenComparing(other -> own.run.ranks().equals(other.run.ranks()))
                                .thenComparingLong(other -> -Math.abs(own.run.originNs() - other.run.originNs()))))
                .map(Traits::run);
    }

    /** The size of all gradients is the model's own. Without it, the names and the kernels must both be alike. */
    private static boolean areRelated(Traits one, Traits other) {
        if (one.gradientBytes != null && other.gradientBytes != null) {
            return one.gradientBytes.equals(other.gradientBytes);
        }
        int shorter = Math.min(one.run.name().length(), other.run.name().length());
        boolean areNeighbours = 2 * sharedStart(one.run.name(), other.run.name()) >= shorter
                || (parentOf(one.run).equals(parentOf(other.run)) && one.kernelsPerStep == other.kernelsPerStep);
        return areNeighbours
                && one.roles.equals(other.roles)
                && Math.max(one.kernelsPerStep, other.kernelsPerStep)
                        <= KERNELS_FACTOR * Math.min(one.kernelsPerStep, other.kernelsPerStep);
    }

    private static Optional<Traits> traitsOf(StoredRun run, Progress progress) {
        try {
            return run.members().stream().findFirst().map(first -> {
                List<StepRow<StepSummary>> steps = RunAnalysis.of(run)
                        .watchedBy(progress)
                        .narrowed(Set.of(first.id()), Set.of(), Set.of(), Set.of())
                        .summaries()
                        .rows();
                return new Traits(
                        run,
                        steps.stream()
                                .flatMap(row -> Stream.ofNullable(
                                        row.figures().backward().gradientBytes()))
                                .reduce(Math::max)
                                .orElse(null),
                        (double) requireNonNullElse(
                                        first.open().manifest().counts().kernels(), 0L)
                                / Math.max(1, steps.size()),
                        Set.copyOf(run.roles()));
            });
        } catch (RidgelineException unreadable) {
            // That run says so when it is opened.
            return Optional.empty();
        }
    }

    private static String parentOf(StoredRun run) {
        return FilenameUtils.getFullPath(run.source());
    }

    private static int sharedStart(String one, String other) {
        return StringUtils.getCommonPrefix(one, other).length();
    }
}
