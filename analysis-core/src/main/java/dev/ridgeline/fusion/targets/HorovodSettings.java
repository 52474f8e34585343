package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Horovod wakes once a cycle, and packs what is ready by then into buffers of at most its threshold. */
final class HorovodSettings {
    private static final long CYCLE_NS = 1_000_000;
    private static final long DEFAULT_THRESHOLD = 128L << 20;

    private HorovodSettings() {}

    /** The cycles' timing is not under anybody's control, so only powers of two are tried. A tie goes to the one nearest the default. */
    static Optional<FrameworkSetting> setting(Framework.SettingRequest job) {
        return LongStream.rangeClosed(16, 31)
                .map(bits -> 1L << bits)
                .boxed()
                .sorted(Comparator.comparingInt(threshold -> Math.abs(
                        Long.numberOfTrailingZeros(threshold) - Long.numberOfTrailingZeros(DEFAULT_THRESHOLD))))
                .map(threshold -> new FrameworkSetting(
                        "HOROVOD_FUSION_THRESHOLD=%d HOROVOD_CYCLE_TIME=1".formatted(threshold),
                        play(job.gradients(), job.cost(), threshold),
                        null,
                        List.of(Message.of("advice.horovod_caveat"))))
                .filter(setting -> job.limits().allow(setting.formed()))
                .min(Comparator.comparingLong(setting -> setting.formed().finishNs()));
    }

    private static BucketSchedule play(Gradients gradients, CollectiveCost cost, long threshold) {
        long[] takenNs = new long[gradients.count()];
        List<Integer> ends = new ArrayList<>();
        long wakeNs = 0;
        for (int first = 0; first < gradients.count(); ) {
            wakeNs += Math.max(0, (gradients.readyNs(first) - wakeNs + CYCLE_NS - 1) / CYCLE_NS * CYCLE_NS);
            int lastReady = gradients.lastReadyBy(wakeNs);
            Arrays.fill(takenNs, first, lastReady + 1, wakeNs);
            double busyNs = 0;
            while (first <= lastReady) {
                int end = Math.min(lastReady, Math.max(first, gradients.firstExceeding(first, threshold) - 1));
                ends.add(end);
                busyNs += cost.of(gradients.bytes(first, end + 1));
                first = end + 1;
            }
            wakeNs += Math.max(CYCLE_NS, (long) Math.ceil(busyNs));
        }
        BucketSchedule played = BucketSchedule.replay(gradients.readyAt(takenNs), cost, ends);
        return new BucketSchedule(
                played.ends(), played.slots(), played.finish(), played.finishNs() - gradients.lastReadyNs());
    }
}
