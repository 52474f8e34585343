package dev.ridgeline.samples.answers;

import dev.ridgeline.samples.job.Group;
import dev.ridgeline.samples.job.Layout;
import dev.ridgeline.samples.job.ParallelWorkload;
import dev.ridgeline.samples.schedule.Collective;
import dev.ridgeline.samples.schedule.ParallelSchedule;
import dev.ridgeline.samples.schedule.PipelinePhase;
import dev.ridgeline.samples.schedule.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a parallel job's schedule says, before any file is written. */
public record ParallelAnswers(
        boolean synthetic, Layout layout, int microBatches, List<GroupAnswer> groups, List<StageAnswer> stages) {
    /** The figures are the mean of its ranks. */
    public record GroupAnswer(
            String name, String kind, List<Integer> ranks, long count, long bytes, long transferNs, long waitNs) {}

    /** The waiting in one rank's sends and receives of one step, by phase. */
    public record StageAnswer(
            int rank, String step, int stage, long stepNs, long warmUpNs, long steadyNs, long coolDownNs) {
        public long pipelineWaitNs() {
            return warmUpNs + steadyNs + coolDownNs;
        }
    }

    public static ParallelAnswers of(ParallelWorkload workload, ParallelSchedule schedule) {
        Map<String, List<Collective>> ofGroup = schedule.ranks.stream()
                .flatMap(rank -> rank.steps.stream())
                .flatMap(step -> step.device().collectives().stream())
                .collect(Collectors.groupingBy(
                        call -> call.route().group().name(), LinkedHashMap::new, Collectors.toList()));
        return new ParallelAnswers(
                true,
                workload.layout(),
                workload.microBatches(),
                ofGroup.values().stream().map(ParallelAnswers::groupOf).toList(),
                schedule.ranks.stream()
                        .flatMap(rank -> stagesOf(workload, rank))
                        .toList());
    }

    /** The rows of the vendor's step table. */
    public static List<StepAnswer> stepsOf(ParallelSchedule.Rank rank) {
        StepTable table = new StepTable(rank.worker.rank(), true);
        rank.steps.forEach(table::add);
        return table.finish();
    }

    private static GroupAnswer groupOf(List<Collective> calls) {
        Group group = calls.get(0).route().group();
        ToLongFunction<ToLongFunction<Collective>> mean = figure -> Math.round(
                (double) calls.stream().mapToLong(figure).sum() / group.ranks().size());
        return new GroupAnswer(
                group.name(),
                group.kind(),
                group.ranks(),
                mean.applyAsLong(call -> 1),
                mean.applyAsLong(call -> call.payload().bytes()),
                mean.applyAsLong(Collective::transitNs),
                mean.applyAsLong(ParallelAnswers::waitNs));
    }

    private static Stream<StageAnswer> stagesOf(ParallelWorkload workload, ParallelSchedule.Rank rank) {
        List<StepAnswer> table = stepsOf(rank);
        return IntStream.range(0, table.size()).mapToObj(index -> {
            Step step = rank.steps.get(index);
            ToLongFunction<PipelinePhase> waiting = phase -> step.device().collectives().stream()
                    .filter(call -> rank.phases.get(call.launch().id()) == phase)
                    .mapToLong(ParallelAnswers::waitNs)
                    .sum();
            StepAnswer row = table.get(index);
            return new StageAnswer(
                    rank.worker.rank(),
                    Integer.toString(step.number()),
                    workload.layout().stageOf(rank.worker.rank()),
                    row.stageNs() + row.bubbleNs() + row.gapNs(),
                    waiting.applyAsLong(PipelinePhase.WARM_UP),
                    waiting.applyAsLong(PipelinePhase.STEADY),
                    waiting.applyAsLong(PipelinePhase.COOL_DOWN));
        });
    }

    private static long waitNs(Collective call) {
        return call.span().durationNs() - call.transitNs();
    }
}
