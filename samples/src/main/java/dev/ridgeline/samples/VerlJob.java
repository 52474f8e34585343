package dev.ridgeline.samples;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.samples.answers.Answers;
import dev.ridgeline.samples.answers.RoleAnswer;
import dev.ridgeline.samples.job.AllReduceCost;
import dev.ridgeline.samples.job.InferenceRole;
import dev.ridgeline.samples.job.Layer;
import dev.ridgeline.samples.job.Model;
import dev.ridgeline.samples.job.Models;
import dev.ridgeline.samples.job.ProfilerLevel;
import dev.ridgeline.samples.job.ProfilerSettings;
import dev.ridgeline.samples.job.Workload;
import dev.ridgeline.samples.schedule.Schedule;
import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.vendor.JsonFiles;
import dev.ridgeline.samples.vendor.VendorCapture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A synthetic verl job, recorded by whole steps: database exports with mstx ranges and no step markers. */
public record VerlJob(Workload workload) {
    /** @param roles by rank, and then by start */
    public record Answer(boolean synthetic, List<RankAnswer> ranks, List<RoleAnswer> roles) {}

    /** @param causedWaitNs over the all-reduces that it started last, how long the others had been in them */
    public record RankAnswer(int rank, String host, long clockSkewNs, long causedWaitNs) {}

    private static final String UPDATE = "update_actor";
    private static final ProfilerSettings RECORDING =
            new ProfilerSettings(ProfilerLevel.LEVEL1, false, true, false, true, false, false);

    /** The job of {@code samples/captures/synthetic-verl}: rank 1 has long rollouts, rank 2 gets its batch late, and rank 3's clock is 90 s ahead. */
    public static VerlJob shipped() {
        Model model = Models.convNet();
        long passNs = model.layers().stream().mapToLong(Layer::forwardNs).sum() * 21 / 20;
        List<InferenceRole> stages = List.of(
                new InferenceRole("generate_sequences", 4, Map.of(1, 3), 7 * passNs),
                new InferenceRole("compute_log_prob", 2, Map.of(), 2 * passNs),
                new InferenceRole("compute_ref_log_prob", 2, Map.of(), 2 * passNs));
        return new VerlJob(new Workload(
                model,
                model.defaultBucketEnds(),
                new AllReduceCost(400_000, 0.25),
                4,
                2,
                1,
                2,
                0.005,
                1,
                false,
                Map.of(2, 30_000_000L),
                Map.of(3, 90_000_000_000L),
                stages));
    }

    public Answer writeTo(Path folder) throws IOException {
        Schedule schedule = new Schedule(workload);
        Answers tables = Answers.of(schedule, RECORDING);
        for (int rank = 0; rank < workload.ranks(); rank++) {
            VendorCapture capture = new VendorCapture(
                    schedule.worker(rank),
                    VendorCapture.Job.of(workload),
                    RECORDING,
                    schedule.steps(rank),
                    tables.stepsOf(rank));
            Export.DB.write(
                    capture, folder.resolve("e2e").resolve(capture.worker().folderName()));
        }
        Answer answer = answer();
        JsonFiles.writeIndented(folder.resolve("answers.json"), answer);
        return answer;
    }

    public Answer answer() {
        Schedule schedule = new Schedule(workload);
        List<RoleAnswer> roles = new ArrayList<>();
        Map<Long, long[]> startsNs = new HashMap<>();
        for (int rank = 0; rank < workload.ranks(); rank++) {
            int own = rank;
            Map<String, Integer> passes = new HashMap<>(Map.of(UPDATE, workload.microBatches()));
            workload.stages().forEach(stage -> passes.put(stage.range(), stage.passesOn(own)));
            for (Step step : schedule.steps(rank)) {
                step.mstx().stream()
                        .filter(range -> passes.containsKey(range.message()))
                        .forEach(range -> roles.add(
                                RoleAnswer.of(own, range, step, requireNonNull(passes.get(range.message())))));
                step.device()
                        .collectives()
                        .forEach(collective -> startsNs.computeIfAbsent(
                                                collective.sequence(), unseen -> new long[workload.ranks()])[own] =
                                collective.span().startNs() - workload.clockSkewNs(own));
            }
        }
        long[] causedNs = new long[workload.ranks()];
        for (long[] starts : startsNs.values()) {
            int last = IntStream.range(0, starts.length)
                    .boxed()
                    .max(Comparator.comparingLong(rank -> starts[rank]))
                    .orElseThrow();
            causedNs[last] +=
                    Arrays.stream(starts).map(startNs -> starts[last] - startNs).sum();
        }
        return new Answer(
                true,
                IntStream.range(0, workload.ranks())
                        .mapToObj(rank -> new RankAnswer(
                                rank, schedule.worker(rank).host(), workload.clockSkewNs(rank), causedNs[rank]))
                        .toList(),
                roles);
    }
}
