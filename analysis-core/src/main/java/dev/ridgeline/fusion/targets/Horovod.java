package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.Cost;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.fusion.Schedule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Horovod wakes once a cycle, and packs what is ready by then into buffers of at most its threshold. */
final class Horovod {
    private static final long CYCLE_NS = 1_000_000;
    private static final long DEFAULT_THRESHOLD = 128L << 20;

    private Horovod() {}

    /** The cycles' timing is not under anybody's control, so only powers of two are tried. A tie goes to the one nearest the default. */
    static Optional<Setting> setting(Target.Job job) {
        return LongStream.rangeClosed(16, 31)
                .map(bits -> 1L << bits)
                .boxed()
                .sorted(Comparator.comparingInt(threshold -> Math.abs(
                        Long.numberOfTrailingZeros(threshold) - Long.numberOfTrailingZeros(DEFAULT_THRESHOLD))))
                .map(
                        threshold -> new Setting(
                                "HOROVOD_FUSION_THRESHOLD=%d HOROVOD_CYCLE_TIME=1".formatted(threshold),
                                play(job.gradients(), job.cost(), threshold),
                                null,
                                List.of(
                                        "Horovod's buckets depend on timing and change from step to step, so the prediction is approximate.")))
                .filter(setting -> job.limits().allow(setting.formed()))
                .min(Comparator.comparingLong(setting -> setting.formed().finishNs()));
    }

    private static Schedule play(Gradients gradients, Cost cost, long threshold) {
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
        Schedule played = Schedule.replay(gradients.readyAt(takenNs), cost, ends);
        return new Schedule(
                played.ends(), played.slots(), played.finish(), played.finishNs() - gradients.lastReadyNs());
    }
}
