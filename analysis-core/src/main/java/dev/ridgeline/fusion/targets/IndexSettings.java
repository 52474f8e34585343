package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.HcclPercentageSplit;
import dev.ridgeline.text.Message;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The frameworks that take the cuts themselves, for at most eight buckets. */
final class IndexSettings {
    private static final Message HCCL_CAVEAT = Message.of("advice.hccl_caveat");

    private IndexSettings() {}

    /** The indices count within each type. Gradients after the last stay unfused. */
    static Optional<FrameworkSetting> hcclByIndex(Framework.SettingRequest job) {
        return job.plan(HcclPercentageSplit.MAX_BUCKETS)
                .map(plan -> new FrameworkSetting(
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

    static Optional<FrameworkSetting> hcclBySize(Framework.SettingRequest job) {
        return job.plan(HcclPercentageSplit.MAX_BUCKETS).map(plan -> {
            List<Double> percentages =
                    new HcclPercentageSplit(job.gradients(), HcclPercentageSplit.ALIGNMENT).percentagesFor(plan.ends());
            return new FrameworkSetting(
                    hccl(
                            "size",
                            percentages.stream()
                                    .map(share -> new BigDecimal(share).toPlainString())
                                    .toList(),
                            job.group()),
                    job.formed(list -> new HcclPercentageSplit(list, HcclPercentageSplit.ALIGNMENT).ends(percentages)),
                    null,
                    List.of(HCCL_CAVEAT, Message.of("advice.keep_digits")));
        });
    }

    /** Its indices count the parameters of all types together. */
    static Optional<FrameworkSetting> mindSpore(Framework.SettingRequest job) {
        return job.asOneList().plan(HcclPercentageSplit.MAX_BUCKETS).map(plan -> {
            List<Integer> indices = reversed(plan.ends());
            return new FrameworkSetting(
                    "ms.set_auto_parallel_context(comm_fusion={\"allreduce\": {\"mode\": \"index\", \"config\": %s}})"
                            .formatted(indices),
                    job.lists().replay(job.cost(), job.lists().cutAll(reversed(indices))),
                    null,
                    List.of(Message.of("advice.mindspore_caveat")));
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
