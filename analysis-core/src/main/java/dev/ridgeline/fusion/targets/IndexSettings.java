package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.HcclSizes;
import dev.ridgeline.fusion.LimitedSolver;
import dev.ridgeline.fusion.Schedule;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The frameworks that take the cuts themselves, for at most eight buckets. */
final class IndexSettings {
    private static final String HCCL_CAVEAT =
            "Call it after collective initialisation and before the graph is built, alike on every "
                    + "rank, with hcom_parallel on. A graph with dynamic shapes ignores it.";

    private IndexSettings() {}

    static Optional<Setting> hcclByIndex(Target.Job job) {
        return solve(job)
                .map(plan -> new Setting(hccl("idx", plan.ends(), job.group()), plan, null, List.of(HCCL_CAVEAT)));
    }

    static Optional<Setting> hcclBySize(Target.Job job) {
        HcclSizes sizes = new HcclSizes(job.gradients(), HcclSizes.ALIGNMENT);
        return solve(job).map(plan -> {
            List<Double> percentages = sizes.percentagesFor(plan.ends());
            return new Setting(
                    hccl(
                            "size",
                            percentages.stream()
                                    .map(share -> new BigDecimal(share).toPlainString())
                                    .toList(),
                            job.group()),
                    Schedule.replay(job.gradients(), job.cost(), sizes.ends(percentages)),
                    null,
                    List.of(
                            HCCL_CAVEAT,
                            "Keep every digit: the percentages must add up to exactly 100, and rounded ones move the cuts."));
        });
    }

    static Optional<Setting> mindSpore(Target.Job job) {
        return solve(job).map(plan -> {
            List<Integer> indices = reversed(plan.ends());
            return new Setting(
                    "ms.set_auto_parallel_context(comm_fusion={\"allreduce\": {\"mode\": \"index\", \"config\": %s}})"
                            .formatted(indices),
                    Schedule.replay(job.gradients(), job.cost(), reversed(indices)),
                    null,
                    List.of("The indices count the optimizer's parameters, which are taken to be in exactly the "
                            + "reverse of ready order. Differing comm_fusion values on parameters override them."));
        });
    }

    /** The same cuts, counted from the other end. */
    private static List<Integer> reversed(List<Integer> ends) {
        int last = ends.get(ends.size() - 1);
        return ends.stream()
                .map(end -> end == last ? last : last - 1 - end)
                .sorted()
                .toList();
    }

    private static Optional<Schedule> solve(Target.Job job) {
        return LimitedSolver.optimal(job.gradients(), job.cost(), job.limits().withAtMost(HcclSizes.MAX_BUCKETS));
    }

    private static String hccl(String by, List<?> values, String group) {
        return "from hccl.split.api import set_split_strategy_by_%1$s\nset_split_strategy_by_%1$s(%2$s, group=\"%3$s\")"
                .formatted(by, values, pythonText(group));
    }

    /** A group's name comes from a user's file, and must stay text in the code that it is pasted into. */
    private static String pythonText(String text) {
        return text.codePoints()
                .mapToObj(point -> point < ' ' || point > '~' || point == '"' || point == '\\'
                        ? "\\U%08x".formatted(point)
                        : Character.toString(point))
                .collect(Collectors.joining());
    }
}
