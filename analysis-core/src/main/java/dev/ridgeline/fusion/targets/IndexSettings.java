package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.HcclSizes;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The frameworks that take the cuts themselves, for at most eight buckets. */
final class IndexSettings {
    private static final String HCCL_CAVEAT =
            "Call it after collective initialisation and before the graph is built, alike on every "
                    + "rank, with hcom_parallel on. A graph with dynamic shapes ignores it.";

    private IndexSettings() {}

    /** The indices count within each type. Gradients after the last stay unfused. */
    static Optional<Setting> hcclByIndex(Target.Job job) {
        return job.plan(HcclSizes.MAX_BUCKETS)
                .map(plan -> new Setting(
                        hccl("idx", plan.ends(), job.group()),
                        job.formed(list -> IntStream.range(0, list.count())
                                .filter(index -> index
                                                >= Math.min(
                                                                list.count(),
                                                                job.gradients().count())
                                                        - 1
                                        || plan.ends().contains(index))
                                .boxed()
                                .toList()),
                        null,
                        List.of(HCCL_CAVEAT)));
    }

    static Optional<Setting> hcclBySize(Target.Job job) {
        return job.plan(HcclSizes.MAX_BUCKETS).map(plan -> {
            List<Double> percentages = new HcclSizes(job.gradients(), HcclSizes.ALIGNMENT).percentagesFor(plan.ends());
            return new Setting(
                    hccl(
                            "size",
                            percentages.stream()
                                    .map(share -> new BigDecimal(share).toPlainString())
                                    .toList(),
                            job.group()),
                    job.formed(list -> new HcclSizes(list, HcclSizes.ALIGNMENT).ends(percentages)),
                    null,
                    List.of(
                            HCCL_CAVEAT,
                            "Keep every digit: the percentages must add up to exactly 100, and rounded ones move the cuts."));
        });
    }

    /** Its indices count the parameters of all types together. */
    static Optional<Setting> mindSpore(Target.Job job) {
        return job.asOneList().plan(HcclSizes.MAX_BUCKETS).map(plan -> {
            List<Integer> indices = reversed(plan.ends());
            return new Setting(
                    "ms.set_auto_parallel_context(comm_fusion={\"allreduce\": {\"mode\": \"index\", \"config\": %s}})"
                            .formatted(indices),
                    job.lists().replay(job.cost(), job.lists().cutAll(reversed(indices))),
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
