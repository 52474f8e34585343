package dev.ridgeline.ui.communication;

import dev.ridgeline.analysis.groups.Traffic;
import dev.ridgeline.analysis.pipeline.StageStep;
import dev.ridgeline.analysis.ranks.WaitTotals;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.theme.Palette;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the grid of ranks can be coloured by. Each is a time over the whole recording. */
enum RankFigure {
    COMPUTING(Palette.COMPUTE),
    EXPOSED(Palette.EXPOSED),
    IDLE(Palette.MUTED),
    TRANSFER(Palette.HIDDEN),
    WAIT(Palette.WAITING_STRIPE),
    CAUSED(Palette.WAITING_STRIPE),
    PIPELINE_WAIT(Palette.WAITING_STRIPE);

    final Palette colour;

    RankFigure(Palette colour) {
        this.colour = colour;
    }

    /** By the rank's key, for the ranks that have it. */
    Map<String, Long> valuesOf(RunSession session, RunFacts facts, List<StepRow<StageStep>> stages) {
        return switch (this) {
            case COMPUTING -> sums(session, facts.recorded.steps().rows(), StepTimes::computingNs);
            case EXPOSED -> sums(session, facts.recorded.steps().rows(), StepTimes::notOverlappedNs);
            case IDLE -> sums(session, facts.recorded.steps().rows(), StepFigures::idleNsOf);
            case TRANSFER -> ofTraffic(facts, Traffic::transferNs);
            case WAIT -> ofTraffic(facts, Traffic::waitNs);
            case CAUSED -> sums(session, facts.waits().steps(), WaitTotals::causedNs);
            case PIPELINE_WAIT -> sums(session, stages, StageStep::pipelineWaitNs);
        };
    }

    private static Map<String, Long> ofTraffic(RunFacts facts, Function<Traffic, @Nullable Long> figure) {
        Map<String, Long> values = new HashMap<>();
        facts.recordedGroups()
                .ranks()
                .forEach(rank -> Optional.ofNullable(figure.apply(rank.traffic()))
                        .ifPresent(ns -> values.put(rank.captures().key(), ns)));
        return values;
    }

    private static <T> Map<String, Long> sums(
            RunSession session, List<StepRow<T>> rows, Function<T, @Nullable Long> figure) {
        Map<String, Long> sums = new HashMap<>();
        rows.forEach(row -> Optional.ofNullable(figure.apply(row.figures()))
                .ifPresent(ns -> sums.merge(session.rankOf(row.capture()).key(), ns, Long::sum)));
        return sums;
    }
}
