package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.HcclPercentageSplit;
import dev.ridgeline.model.Lists;
import dev.ridgeline.text.Message;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The frameworks that take the cuts themselves, for at most eight buckets. */
final class IndexSettings {
    private static final Message HCCL_CAVEAT = Message.of("advice.hccl_caveat");

    /** @param rule how HCCL cuts a list of one type with those values */
    private record GroupSetting(List<?> values, Function<Gradients, List<Integer>> rule) {}

    private IndexSettings() {}

    /** The indices count within each group and type. Gradients after the last stay unfused. */
    static Optional<FrameworkSetting> hcclByIndex(Framework.SettingRequest job) {
        return forEachGroup(
                job,
                "idx",
                List.of(HCCL_CAVEAT),
                (largest, ends) -> new GroupSetting(ends, list -> {
                    Set<Integer> listed = Set.copyOf(ends);
                    return IntStream.range(0, list.count())
                            .filter(index ->
                                    index >= Math.min(list.count(), largest.count()) - 1 || listed.contains(index))
                            .boxed()
                            .toList();
                }));
    }

    static Optional<FrameworkSetting> hcclBySize(Framework.SettingRequest job) {
        return forEachGroup(job, "size", List.of(HCCL_CAVEAT, Message.of("advice.keep_digits")), (largest, ends) -> {
            List<Double> percentages =
                    new HcclPercentageSplit(largest, HcclPercentageSplit.ALIGNMENT).percentagesFor(ends);
            return new GroupSetting(
                    percentages.stream()
                            .map(share -> new BigDecimal(share).toPlainString())
                            .toList(),
                    list -> new HcclPercentageSplit(list, HcclPercentageSplit.ALIGNMENT).ends(percentages));
        });
    }

    /** HCCL keeps one split for each group. The best plan for all groups together is used where each group can take its part. */
    private static Optional<FrameworkSetting> forEachGroup(
            Framework.SettingRequest job,
            String by,
            List<Message> caveats,
            BiFunction<Gradients, List<Integer>, GroupSetting> settingOf) {
        Map<String, List<Integer>> groups =
                Lists.groupBy(IntStream.range(0, job.groups().size()).boxed().toList(), job.groups()::get);
        Optional<List<Integer>> joint = groups.size() == 1
                ? Optional.empty()
                : Optional.ofNullable(job.wanted())
                        .or(() -> job.lists().best(job.cost(), job.limits()).map(BucketSchedule::ends));
        StringBuilder text = new StringBuilder("from hccl.split.api import set_split_strategy_by_" + by);
        List<Integer> formed = new ArrayList<>();
        for (Map.Entry<String, List<Integer>> group : groups.entrySet()) {
            List<Integer> members = group.getValue();
            Framework.SettingRequest part = groups.size() == 1 ? job : job.only(members, joint.orElse(null));
            Optional<BucketSchedule> plan = part.plan(HcclPercentageSplit.MAX_BUCKETS);
            if (plan.isEmpty()) {
                return Optional.empty();
            }
            GroupSetting setting = settingOf.apply(part.gradients(), plan.get().ends());
            text.append("\nset_split_strategy_by_%s(%s, group=\"%s\")"
                    .formatted(by, setting.values, pythonText(group.getKey())));
            part.lists().cutEach(setting.rule).forEach(end -> formed.add(members.get(end)));
        }
        Collections.sort(formed);
        return Optional.of(
                new FrameworkSetting(text.toString(), job.lists().replay(job.cost(), formed), null, caveats));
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

    /** A group's name comes from a user's file, and must stay text in the code that it is pasted into. */
    private static String pythonText(String text) {
        return text.codePoints()
                .mapToObj(point -> point < ' ' || point > '~' || point == '"' || point == '\\'
                        ? "\\U%08x".formatted(point)
                        : Character.toString(point))
                .collect(Collectors.joining());
    }
}
