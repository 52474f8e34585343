package dev.ridgeline.samples;

import dev.ridgeline.samples.answers.ParallelAnswers;
import dev.ridgeline.samples.job.Layout;
import dev.ridgeline.samples.job.ParallelWorkload;
import dev.ridgeline.samples.job.ProfilerLevel;
import dev.ridgeline.samples.job.ProfilerSettings;
import dev.ridgeline.samples.schedule.ParallelSchedule;
import dev.ridgeline.samples.vendor.JsonFiles;
import dev.ridgeline.samples.vendor.VendorCapture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A synthetic transformer with experts, trained with tensor, pipeline and data parallelism. Each {@code with} method returns a changed copy. */
public final class ParallelJob {
    private Layout layout = new Layout(2, 2, 2, 2);
    private List<Integer> layers = List.of();
    private ParallelWorkload.Order order = ParallelWorkload.Order.BATCHED;
    private int microBatches = 4;
    private int steps = 2;
    private long seed = 1;
    private final Map<Integer, Double> deviceSlowdown = new HashMap<>();
    private final Map<Set<Integer>, Double> linkSlowdown = new HashMap<>();
    private final Map<Integer, Double> expertLoad = new HashMap<>();
    private final Map<Integer, Long> loaderDelayNs = new HashMap<>();
    private Export export = Export.TEXT;
    private ProfilerLevel level = ProfilerLevel.LEVEL1;
    private boolean hasMetadata = true;

    private ParallelJob() {}

    /** Eight ranks with nothing wrong. */
    public static ParallelJob healthy() {
        return new ParallelJob();
    }

    /** The job of {@code samples/captures/synthetic-parallel}. */
    public static ParallelJob shipped() {
        return healthy().withSlowDevice(5, 1.3).withSlowLink(2, 3, 2.5).withExport(Export.DB);
    }

    public ParallelJob withLayout(int tensor, int pipeline, int data, int expert) {
        return with(job -> job.layout = new Layout(tensor, pipeline, data, expert));
    }

    /** Of each stage. By default each has one. */
    public ParallelJob withLayers(Integer... ofStages) {
        return with(job -> job.layers = List.of(ofStages));
    }

    public ParallelJob withOrder(ParallelWorkload.Order order) {
        return with(job -> job.order = order);
    }

    public ParallelJob withMicroBatches(int count) {
        return with(job -> job.microBatches = count);
    }

    public ParallelJob withSteps(int steps) {
        return with(job -> job.steps = steps);
    }

    public ParallelJob withSeed(long seed) {
        return with(job -> job.seed = seed);
    }

    /** All its kernels take so many times as long. */
    public ParallelJob withSlowDevice(int rank, double factor) {
        return with(job -> job.deviceSlowdown.put(rank, factor));
    }

    /** Between two neighbours in a group, both ways. */
    public ParallelJob withSlowLink(int rank, int other, double factor) {
        return with(job -> job.linkSlowdown.put(Set.of(rank, other), factor));
    }

    /** Its experts get so many times the usual tokens. */
    public ParallelJob withBusyExperts(int rank, double factor) {
        return with(job -> job.expertLoad.put(rank, factor));
    }

    public ParallelJob withSlowLoader(int rank, long delayNs) {
        return with(job -> job.loaderDelayNs.put(rank, delayNs));
    }

    public ParallelJob withExport(Export export) {
        return with(job -> job.export = export);
    }

    public ParallelJob withLevel(ProfilerLevel level) {
        return with(job -> job.level = level);
    }

    /** As an older torch_npu records it: with no sizes and no groups. */
    public ParallelJob withoutMetadata() {
        return with(job -> job.hasMetadata = false);
    }

    public ParallelAnswers answers() {
        return ParallelAnswers.of(workload(), new ParallelSchedule(workload()));
    }

    /** Writes a folder for each rank and {@code answers.json}, replacing files of the same names. */
    public ParallelAnswers writeTo(Path folder) throws IOException {
        ParallelSchedule schedule = new ParallelSchedule(workload());
        for (ParallelSchedule.Rank rank : schedule.ranks) {
            export.write(
                    new VendorCapture(
                            rank.worker,
                            new VendorCapture.Job(layout, steps, ParallelWorkload.FIRST_STEP, rank.groups, hasMetadata),
                            new ProfilerSettings(level, true, true, false, false, false, false),
                            rank.steps,
                            ParallelAnswers.stepsOf(rank)),
                    folder.resolve(rank.worker.folderName()));
        }
        ParallelAnswers answers = ParallelAnswers.of(workload(), schedule);
        JsonFiles.writeIndented(folder.resolve("answers.json"), answers);
        return answers;
    }

    private ParallelWorkload workload() {
        return new ParallelWorkload(
                layout,
                layers.isEmpty() ? Collections.nCopies(layout.pipeline(), 1) : layers,
                order,
                microBatches,
                steps,
                seed,
                deviceSlowdown,
                linkSlowdown,
                expertLoad,
                loaderDelayNs);
    }

    private ParallelJob with(Consumer<ParallelJob> change) {
        ParallelJob copy = new ParallelJob();
        copy.layout = layout;
        copy.layers = layers;
        copy.order = order;
        copy.microBatches = microBatches;
        copy.steps = steps;
        copy.seed = seed;
        copy.deviceSlowdown.putAll(deviceSlowdown);
        copy.linkSlowdown.putAll(linkSlowdown);
        copy.expertLoad.putAll(expertLoad);
        copy.loaderDelayNs.putAll(loaderDelayNs);
        copy.export = export;
        copy.level = level;
        copy.hasMetadata = hasMetadata;
        change.accept(copy);
        return copy;
    }
}
