package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.BucketCapRule;
import dev.ridgeline.fusion.BucketCapSearch;
import dev.ridgeline.text.Message;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** DDP takes sizes in MiB. */
final class DdpSettings {
    private static final long MIB = 1 << 20;

    private DdpSettings() {}

    static Optional<FrameworkSetting> ddp(Framework.SettingRequest job) {
        return job.plan(Integer.MAX_VALUE).map(plan -> {
            long[] caps = plan.slots().stream()
                    .mapToLong(slot -> Math.max(1, slot.bytes()))
                    .toArray();
            String text = "DistributedDataParallel(model, bucket_cap_mb_list=%s)"
                    .formatted(Arrays.stream(caps)
                            .mapToObj(DdpSettings::mebibytesOf)
                            .toList());
            BucketCapSearch search =
                    BucketCapSearch.of(job.gradients(), job.cost(), BucketCapRule.CLOSE_ON_REACHING, job.limits());
            Optional<BigDecimal> single = search.best().map(point -> point.roundCap(MIB));
            return new FrameworkSetting(
                    text + single.map(DdpSettings::forOlderReleases).orElse(""),
                    job.formed(list -> BucketCapRule.CLOSE_ON_REACHING.ends(list, caps)),
                    single.map(cap -> job.formed(list ->
                                    BucketCapRule.CLOSE_ON_REACHING.ends(list, (long) (cap.doubleValue() * MIB))))
                            .orElse(null),
                    caveats(search, Message.of("advice.ddp_caveat")));
        });
    }

    /** The shortest number that gives these bytes, since DDP reads a cap as {@code int(value * 2^20)}. */
    private static String mebibytesOf(long bytes) {
        BigDecimal exact = new BigDecimal((double) bytes / MIB);
        return IntStream.rangeClosed(0, exact.scale())
                .mapToObj(decimals -> exact.setScale(decimals, RoundingMode.CEILING))
                .filter(cap -> (long) (cap.doubleValue() * MIB) == bytes)
                .findFirst()
                .orElse(exact)
                .toPlainString();
    }

    /** Up to 2.3 the first bucket has a cap of its own, whatever is passed. */
    private static String forOlderReleases(BigDecimal capMib) {
        return """

                # Or, on a PyTorch without bucket_cap_mb_list:
                # torch.distributed._DEFAULT_FIRST_BUCKET_BYTES = %s  # needed only up to PyTorch 2.3
                # DistributedDataParallel(model, bucket_cap_mb=%s)""".formatted((long) (capMib.doubleValue() * MIB), capMib.toPlainString());
    }

    static List<Message> caveats(BucketCapSearch search, Message... always) {
        return Stream.concat(
                        Arrays.stream(always),
                        search.exhaustive() ? Stream.empty() : Stream.of(Message.of("advice.cap_grid")))
                .toList();
    }
}
