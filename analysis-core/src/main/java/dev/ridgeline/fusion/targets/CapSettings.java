package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.BucketCapRule;
import dev.ridgeline.fusion.BucketCapSearch;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.text.Message;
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
    static Optional<FrameworkSetting> ddp(Framework.SettingRequest job) {
        return job.plan(Integer.MAX_VALUE).map(plan -> {
            long[] caps = plan.slots().stream()
                    .mapToLong(slot -> Math.max(1, slot.bytes()))
                    .toArray();
            String text = "DistributedDataParallel(model, bucket_cap_mb_list=%s)"
                    .formatted(Arrays.stream(caps)
                            .mapToObj(cap -> new BigDecimal((double) cap / MIB).toPlainString())
                            .toList());
            BucketCapSearch search = search(job, BucketCapRule.CLOSE_ON_REACHING);
            Optional<BigDecimal> single = search.best().map(point -> point.roundCap(MIB));
            return new FrameworkSetting(
                    text
                            + single.map(cap ->
                                            "\n# On a PyTorch without bucket_cap_mb_list:\n# DistributedDataParallel(model, bucket_cap_mb=%s)"
                                                    .formatted(cap.toPlainString()))
                                    .orElse(""),
                    job.formed(list -> BucketCapRule.CLOSE_ON_REACHING.ends(list, caps)),
                    single.map(cap -> job.formed(list ->
                                    BucketCapRule.CLOSE_ON_REACHING.ends(list, (long) (cap.doubleValue() * MIB))))
                            .orElse(null),
                    caveats(search, Message.of("advice.ddp_caveat")));
        });
    }

    static Optional<FrameworkSetting> megatron(Framework.SettingRequest job) {
        return inElements(
                job,
                BucketCapRule.CLOSE_ON_REACHING,
                "--overlap-grad-reduce --ddp-bucket-size %d",
                Message.of("advice.megatron_caveat"));
    }

    static Optional<FrameworkSetting> deepSpeed(Framework.SettingRequest job) {
        return inElements(
                job.asOneList(),
                BucketCapRule.FLUSH_BEFORE_EXCEEDING,
                "{\"zero_optimization\": {\"reduce_bucket_size\": %d, \"overlap_comm\": true}}",
                Message.of("advice.deepspeed_caveat"));
    }

    private static Optional<FrameworkSetting> inElements(
            Framework.SettingRequest job, BucketCapRule rule, String template, Message caveat) {
        BucketCapSearch search = search(job, rule);
        return search.best().map(point -> {
            long elements = Math.max(
                    1,
                    point.roundCap(job.elementBytes())
                            .setScale(0, RoundingMode.HALF_UP)
                            .longValue());
            return new FrameworkSetting(
                    String.format(Locale.ROOT, template, elements),
                    formed(job, rule, elements * job.elementBytes()),
                    null,
                    caveats(search, Message.of("advice.counts_elements", job.elementBytes()), caveat));
        });
    }

    private static BucketSchedule formed(Framework.SettingRequest job, BucketCapRule rule, long capBytes) {
        return job.lists().areSeveral()
                ? job.formed(list -> rule.ends(list, capBytes))
                : rule.replay(job.gradients(), job.cost(), capBytes);
    }

    private static BucketCapSearch search(Framework.SettingRequest job, BucketCapRule rule) {
        return BucketCapSearch.of(job.gradients(), job.cost(), rule, job.limits());
    }

    private static List<Message> caveats(BucketCapSearch search, Message... always) {
        return Stream.concat(
                        Arrays.stream(always),
                        search.exhaustive() ? Stream.empty() : Stream.of(Message.of("advice.cap_grid")))
                .toList();
    }
}
