package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.CapRule;
import dev.ridgeline.fusion.CapSearch;
import dev.ridgeline.fusion.Schedule;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The frameworks that take sizes. */
final class CapSettings {
    private static final long MIB = 1 << 20;

    private CapSettings() {}

    /** DDP reads a cap as {@code int(value * 2^20)} bytes, and a whole number of bytes in MiB is exact as a double. */
    static Optional<Setting> ddp(Target.Job job) {
        return job.plan(Integer.MAX_VALUE).map(plan -> {
            long[] caps = plan.slots().stream()
                    .mapToLong(slot -> Math.max(1, slot.bytes()))
                    .toArray();
            String text = "DistributedDataParallel(model, bucket_cap_mb_list=%s)"
                    .formatted(Arrays.stream(caps)
                            .mapToObj(cap -> new BigDecimal((double) cap / MIB).toPlainString())
                            .toList());
            CapSearch search = search(job, CapRule.CLOSE_ON_REACHING);
            Optional<BigDecimal> single = search.best().map(point -> point.roundCap(MIB));
            return new Setting(
                    text
                            + single.map(cap ->
                                            "\n# On a PyTorch without bucket_cap_mb_list:\n# DistributedDataParallel(model, bucket_cap_mb=%s)"
                                                    .formatted(cap.toPlainString()))
                                    .orElse(""),
                    job.formed(list -> CapRule.CLOSE_ON_REACHING.ends(list, caps)),
                    single.map(cap -> job.formed(
                                    list -> CapRule.CLOSE_ON_REACHING.ends(list, (long) (cap.doubleValue() * MIB))))
                            .orElse(null),
                    caveats(
                            search,
                            "The buckets apply from the second step. "
                                    + "With find_unused_parameters=True, DDP cuts in definition order instead, and forms others."));
        });
    }

    static Optional<Setting> megatron(Target.Job job) {
        return inElements(
                job,
                CapRule.CLOSE_ON_REACHING,
                "--overlap-grad-reduce --ddp-bucket-size %d",
                "Megatron cuts in reverse definition order, which is taken to be ready order. "
                        + "Its distributed optimizer pads buckets, and gives a shared embedding its own.");
    }

    static Optional<Setting> deepSpeed(Target.Job job) {
        return inElements(
                job.asOneList(),
                CapRule.FLUSH_BEFORE_EXCEEDING,
                "{\"zero_optimization\": {\"reduce_bucket_size\": %d, \"overlap_comm\": true}}",
                "A DeepSpeed bucket leaves only when the next gradient arrives, and the prediction includes that wait.");
    }

    private static Optional<Setting> inElements(Target.Job job, CapRule rule, String template, String caveat) {
        CapSearch search = search(job, rule);
        return search.best().map(point -> {
            long elements = Math.max(
                    1,
                    point.roundCap(job.elementBytes())
                            .setScale(0, RoundingMode.HALF_UP)
                            .longValue());
            return new Setting(
                    String.format(Locale.ROOT, template, elements),
                    formed(job, rule, elements * job.elementBytes()),
                    null,
                    caveats(
                            search,
                            "The size counts elements, of %d bytes each.".formatted(job.elementBytes()),
                            caveat));
        });
    }

    private static Schedule formed(Target.Job job, CapRule rule, long capBytes) {
        return job.lists().areSeveral()
                ? job.formed(list -> rule.ends(list, capBytes))
                : rule.replay(job.gradients(), job.cost(), capBytes);
    }

    private static CapSearch search(Target.Job job, CapRule rule) {
        return CapSearch.of(job.gradients(), job.cost(), rule, job.limits());
    }

    private static List<String> caveats(CapSearch search, String... always) {
        return Stream.concat(
                        Arrays.stream(always),
                        search.exhaustive()
                                ? Stream.empty()
                                : Stream.of(
                                        "There are too many gradients to try every cap, so this is the best on a fine grid."))
                .toList();
    }
}
