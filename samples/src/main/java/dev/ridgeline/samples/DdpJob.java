package dev.ridgeline.samples;

import dev.ridgeline.samples.answers.Answers;
import dev.ridgeline.samples.job.AllReduceCost;
import dev.ridgeline.samples.job.Model;
import dev.ridgeline.samples.job.Models;
import dev.ridgeline.samples.job.ProfilerLevel;
import dev.ridgeline.samples.job.ProfilerSettings;
import dev.ridgeline.samples.job.Workload;
import dev.ridgeline.samples.schedule.Schedule;
import dev.ridgeline.samples.schedule.Worker;
import dev.ridgeline.samples.vendor.JsonFiles;
import dev.ridgeline.samples.vendor.VendorCapture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A synthetic PyTorch DDP training job and the way it is profiled. Each {@code with} method returns a changed copy;
 * settings that contradict each other are refused when the job is played.
 *
 * <pre>{@code
 * Answers answers = DdpJob.shipped().withRanks(2).withExport(Export.DB).writeTo(folder);
 * }</pre>
 */
public final class DdpJob {
    private Model model = Models.convNet();
    private List<Integer> bucketEnds = model.defaultBucketEnds();
    private AllReduceCost cost = new AllReduceCost(400_000, 0.25);
    private int ranks = 4;
    private int steps = 5;
    private int firstStep = 10;
    private int microBatches = 1;
    private double jitter = 0.005;
    private long seed = 1;
    private boolean hostRunsAhead;
    private final Map<Integer, Long> latenessNs = new HashMap<>();
    private final Map<Integer, Long> clockSkewNs = new HashMap<>();
    private Export export = Export.TEXT;
    private ProfilerLevel level = ProfilerLevel.LEVEL1;
    private boolean stepMarkers = true;
    private boolean shapes = true;
    private boolean stacks;
    private boolean mstx;
    private boolean launchFlows;
    private boolean memory = true;

    private DdpJob() {}

    /** The job of {@code samples/captures/synthetic-ddp}, and the start for any other. */
    public static DdpJob shipped() {
        return new DdpJob();
    }

    /** Also resets the buckets to those that DDP forms by default. */
    public DdpJob withModel(Model model) {
        return with(job -> {
            job.model = model;
            job.bucketEnds = model.defaultBucketEnds();
        });
    }

    /** The index, in ready order, of each bucket's last gradient. */
    public DdpJob withBucketEnds(int... ends) {
        return withBucketEnds(Arrays.stream(ends).boxed().toList());
    }

    public DdpJob withBucketEnds(List<Integer> ends) {
        return with(job -> job.bucketEnds = List.copyOf(ends));
    }

    public DdpJob withCost(long alphaNs, double nsPerByte) {
        return with(job -> job.cost = new AllReduceCost(alphaNs, nsPerByte));
    }

    public DdpJob withRanks(int ranks) {
        return with(job -> job.ranks = ranks);
    }

    public DdpJob withSteps(int steps) {
        return with(job -> job.steps = steps);
    }

    public DdpJob withFirstStep(int number) {
        return with(job -> job.firstStep = number);
    }

    /** Gradients accumulate over a step's micro-batches, and only the last one all-reduces. */
    public DdpJob withMicroBatches(int count) {
        return with(job -> job.microBatches = count);
    }

    /** Host ops and kernels vary by up to this fraction, from 0 to 0.5. The cost of an all-reduce never varies. */
    public DdpJob withJitter(double fraction) {
        return with(job -> job.jitter = fraction);
    }

    public DdpJob withSeed(long seed) {
        return with(job -> job.seed = seed);
    }

    /** By default the host waits for the device before each optimizer step. Without that it gets whole steps ahead. */
    public DdpJob withHostRunningAhead(boolean ahead) {
        return with(job -> job.hostRunsAhead = ahead);
    }

    /** The rank's data comes late in every step, so the others wait about that long inside the first all-reduce. */
    public DdpJob withLateRank(int rank, long delayNs) {
        return with(job -> job.latenessNs.put(rank, delayNs));
    }

    /** Adds to every time that the rank records, and moves it to a host of its own. */
    public DdpJob withClockSkew(int rank, long skewNs) {
        return with(job -> job.clockSkewNs.put(rank, skewNs));
    }

    public DdpJob withExport(Export export) {
        return with(job -> job.export = export);
    }

    public DdpJob withLevel(ProfilerLevel level) {
        return with(job -> job.level = level);
    }

    public DdpJob withStepMarkers(boolean recorded) {
        return with(job -> job.stepMarkers = recorded);
    }

    public DdpJob withShapes(boolean recorded) {
        return with(job -> job.shapes = recorded);
    }

    public DdpJob withStacks(boolean recorded) {
        return with(job -> job.stacks = recorded);
    }

    public DdpJob withMemory(boolean recorded) {
        return with(job -> job.memory = recorded);
    }

    /**
     * Each step then has the host-only range {@code update_actor}, a pushed range {@code forward} in the domain {@code
     * model} for each micro-batch, the range {@code optimizer} with a device twin, and the mark {@code step_done}.
     */
    public DdpJob withMstx(boolean recorded) {
        return with(job -> job.mstx = recorded);
    }

    /** The enqueue-to-dequeue and host-to-device arrows of a text export, which the shipped sample omits for size. */
    public DdpJob withLaunchFlows(boolean recorded) {
        return with(job -> job.launchFlows = recorded);
    }

    /** The answers alone, without writing anything. */
    public Answers answers() {
        return Answers.of(schedule(), recording());
    }

    /** Writes a folder for each rank and {@code answers.json}, replacing files of the same names. */
    public Answers writeTo(Path folder) throws IOException {
        Schedule schedule = schedule();
        Answers answers = Answers.of(schedule, recording());
        for (int rank = 0; rank < ranks; rank++) {
            Worker worker = schedule.worker(rank);
            VendorCapture capture = new VendorCapture(
                    worker,
                    VendorCapture.Job.of(schedule.workload),
                    recording(),
                    schedule.steps(rank),
                    answers.stepsOf(rank));
            export.write(capture, folder.resolve(worker.folderName()));
        }
        JsonFiles.writeIndented(folder.resolve("answers.json"), answers);
        return answers;
    }

    private Schedule schedule() {
        return new Schedule(new Workload(
                model,
                bucketEnds,
                cost,
                ranks,
                steps,
                firstStep,
                microBatches,
                jitter,
                seed,
                hostRunsAhead,
                latenessNs,
                clockSkewNs,
                List.of()));
    }

    private ProfilerSettings recording() {
        return new ProfilerSettings(level, stepMarkers, shapes, stacks, mstx, launchFlows, memory);
    }

    private DdpJob with(Consumer<DdpJob> change) {
        DdpJob copy = new DdpJob();
        copy.model = model;
        copy.bucketEnds = bucketEnds;
        copy.cost = cost;
        copy.ranks = ranks;
        copy.steps = steps;
        copy.firstStep = firstStep;
        copy.microBatches = microBatches;
        copy.jitter = jitter;
        copy.seed = seed;
        copy.hostRunsAhead = hostRunsAhead;
        copy.latenessNs.putAll(latenessNs);
        copy.clockSkewNs.putAll(clockSkewNs);
        copy.export = export;
        copy.level = level;
        copy.stepMarkers = stepMarkers;
        copy.shapes = shapes;
        copy.stacks = stacks;
        copy.mstx = mstx;
        copy.launchFlows = launchFlows;
        copy.memory = memory;
        change.accept(copy);
        return copy;
    }
}
