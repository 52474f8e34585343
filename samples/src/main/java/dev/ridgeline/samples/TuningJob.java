package dev.ridgeline.samples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.samples.job.AllReduceCost;
import dev.ridgeline.samples.job.Gradient;
import dev.ridgeline.samples.job.Layer;
import dev.ridgeline.samples.job.Model;
import dev.ridgeline.samples.job.Models;
import dev.ridgeline.samples.vendor.JsonFiles;
import dev.ridgeline.samples.vendor.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A synthetic gradient tuning run in graph mode: an {@code op_summary} CSV whose markers say when each gradient is ready,
 * and the {@code gradient_summary.csv} beside it. As in a real one, nothing marks the steps, and one all-reduce follows backward.
 */
public record TuningJob(Model model, AllReduceCost cost, int steps, double jitter, long seed) {
    /** The gradients in ready order, with their times by the vendor's trim rule. */
    public record Answer(boolean synthetic, List<Long> bytes, List<Long> readyNs) {}

    public static final String PROFILE = "op_summary_20250601120000.csv";
    public static final String SUMMARY = "gradient_summary.csv";

    private static final long START_NS = 1_748_779_200_000_000_000L;
    private static final long GAP_NS = 1_500;
    private static final long MARKER_NS = 2_000;
    private static final int TRIMMED = 3;

    /** The job of {@code samples/captures/synthetic-graph}. */
    public static TuningJob shipped() {
        return new TuningJob(Models.varied(40, 7), new AllReduceCost(248_200, 0.05), 8, 0.02, 1);
    }

    public Answer writeTo(Path folder) throws IOException {
        List<Gradient> gradients = model.gradients();
        Player player = new Player(gradients.size());
        IntStream.range(0, steps).forEach(player::play);
        Files.write(
                Files.createDirectories(folder).resolve(PROFILE),
                player.rows.toString().getBytes(UTF_8));
        StringBuilder summary = new StringBuilder(
                "No,gradient_size(byte),data_type,graph_id,group_name,gradient_node_name,trace_node_name,allreduce_node_name\n");
        // The compiler lists them in the graph's order, not in ready order.
        for (int number = 1; number <= gradients.size(); number++) {
            Gradient gradient = gradients.get(gradients.size() - number);
            summary.append("%d,%d,%s,1,hccl_world_group,grads/%4$s,ar/%4$s_TensorRedirect,ar/%4$s\n"
                    .formatted(
                            number,
                            gradient.bytes(),
                            gradient.tensor().type().name().toLowerCase(Locale.ROOT),
                            gradient.name()));
        }
        Files.writeString(folder.resolve(SUMMARY), summary);
        List<Long> readyNs = new ArrayList<>(List.of(0L));
        for (int index = 1; index < gradients.size(); index++) {
            readyNs.add(readyNs.get(index - 1)
                    + Arrays.stream(player.gapsNs[index])
                                    .sorted()
                                    .limit(Math.max(1, steps - TRIMMED))
                                    .sum()
                            / Math.max(1, steps - TRIMMED));
        }
        Answer answer = new Answer(true, gradients.stream().map(Gradient::bytes).toList(), readyNs);
        JsonFiles.writeIndented(folder.resolve("answers.json"), answer);
        return answer;
    }

    /** One stream, on which each task follows the last. */
    private final class Player {
        final StringBuilder rows = new StringBuilder(
                "Device_id,Model Name,Model ID,Task ID,Stream ID,Op Name,OP Type,Task Type,Task Start Time(us),Task Duration(us)\n");
        final long[][] gapsNs;
        private final Random random = new Random(seed);
        private long nowNs = START_NS;
        private int tasks;

        Player(int gradients) {
            gapsNs = new long[gradients][steps];
        }

        void play(int step) {
            List<Layer> layers = model.layers();
            layers.forEach(layer ->
                    run("Default/" + layer.name(), layer.kind().forward().type(), "AI_CORE", vary(layer.forwardNs())));
            int index = 0;
            long markerEndNs = 0;
            for (int at = layers.size() - 1; at >= 0; at--) {
                Layer layer = layers.get(at);
                run(
                        "Gradients/Default/" + layer.name(),
                        layer.kind().backward().type(),
                        "AI_CORE",
                        vary(layer.backwardNs()));
                for (Gradient gradient : layer.gradients()) {
                    gapsNs[index++][step] = nowNs + GAP_NS - markerEndNs;
                    run("ar/" + gradient.name() + "_TensorRedirect", "TensorRedirect", "AI_VECTOR_CORE", MARKER_NS);
                    markerEndNs = nowNs;
                }
            }
            run(
                    "hcom_allReduce__001_%d_1".formatted(step),
                    "hcom_allReduce_",
                    "HCCL",
                    cost.alphaNs()
                            + cost.transitNs(model.gradients().stream()
                                    .mapToLong(Gradient::bytes)
                                    .sum()));
            run("Default/optimizer-Momentum/ApplyMomentum", "ApplyMomentum", "AI_VECTOR_CORE", vary(400_000));
            nowNs += vary(300_000);
        }

        private void run(String name, String type, String core, long durationNs) {
            nowNs += GAP_NS;
            rows.append("0,1,1,%d,2,%s,%s,%s,%s\t,%s\n"
                    .formatted(tasks++, name, type, core, Units.micros(nowNs), Units.micros(durationNs)));
            nowNs += durationNs;
        }

        private long vary(long nominalNs) {
            return Math.round((double) nominalNs * (1 + jitter * (2 * random.nextDouble() - 1)));
        }
    }
}
