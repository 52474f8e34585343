package dev.ridgeline.benchmarks;

import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.Export;
import dev.ridgeline.samples.ParallelJob;
import dev.ridgeline.samples.job.Models;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The synthetic inputs. Each is generated when first needed, and kept. */
final class SyntheticInputs {
    private interface Generator {
        void writeTo(Path folder) throws IOException;
    }

    /** Makes about 1 GB of JSON. */
    private static final int VARIED_STEPS = 340;

    private static final int LONG_STEP_BATCHES = 60;

    private final Path folder;

    SyntheticInputs(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder).toAbsolutePath();
    }

    /** It is emptied again and again, so its name is one that nobody else would choose. */
    Path workspace() {
        return folder.resolve("benchmark-workspace");
    }

    /** One rank of a job whose kernel names, shapes and durations vary, with all its side files. */
    Path variedJob(Export export) throws IOException {
        DdpJob job = DdpJob.shipped()
                .withModel(Models.varied(300, 1))
                .withRanks(1)
                .withSteps(VARIED_STEPS)
                .withJitter(0.3)
                .withStacks(true)
                .withLaunchFlows(true)
                .withExport(export);
        return generated("varied-" + export.name().toLowerCase(Locale.ROOT), job::writeTo);
    }

    /** Over a million slices, on two ranks. */
    Path oneLongStep() throws IOException {
        return generated(
                "long-step",
                DdpJob.shipped()
                        .withModel(Models.varied(300, 1))
                        .withRanks(2)
                        .withSteps(1)
                        .withMicroBatches(LONG_STEP_BATCHES)
                        .withLaunchFlows(true)::writeTo);
    }

    Path smallRanks(int ranks) throws IOException {
        return generated("ranks-" + ranks, DdpJob.shipped().withRanks(ranks).withSteps(3)::writeTo);
    }

    Path memoryTables(long megabytes) throws IOException {
        return generated("memory-" + megabytes, into -> LargeMemoryTables.write(into, megabytes * 1_000_000));
    }

    /** TP 2 × PP 5 with experts, and the slow device and link of the shipped job. */
    Path parallelRanks(int ranks) throws IOException {
        return generated(
                "parallel-" + ranks,
                ParallelJob.shipped()
                        .withLayout(2, 5, ranks / 10, 10)
                        .withMicroBatches(8)
                        .withExport(Export.TEXT)::writeTo);
    }

    Path nestedTrace(int slices) throws IOException {
        return generated("nested-" + slices, into -> {
            try (Writer out = Files.newBufferedWriter(into.resolve("trace_view.json"))) {
                NestedTrace.write(slices, out);
            }
        });
    }

    Path manySteps(int steps) throws IOException {
        return generated(
                "steps-" + steps,
                DdpJob.shipped()
                        .withModel(Models.varied(2, 1))
                        .withRanks(2)
                        .withSteps(steps)
                        .withStacks(false)
                        .withLateRank(1, 1_000_000)::writeTo);
    }

    /** The shipped sample's first case under many names, with times that vary. */
    Path opResults(int cases) throws IOException {
        List<String> sample =
                Files.readAllLines(ProcessRunner.HOME.resolve("samples/op-results/synthetic-baseline.csv"));
        String name = sample.get(1).substring(0, sample.get(1).indexOf(','));
        return lines(
                "ops-" + cases,
                "results.csv",
                sample.get(0),
                cases,
                index -> sample.get(1)
                        .replace(name, name + "_" + index)
                        .replaceAll(",(\\d+\\.\\d+)(?=,)", ",$1" + index % 1000),
                "");
    }

    Path gradients(int count) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        return lines(
                "gradients-" + count,
                "gradients.csv",
                "bytes,ready_ns",
                count,
                index -> 4 * random.nextInt(100, 2_000_000) + "," + (index * 200_000L + random.nextInt(200_000)),
                "");
    }

    /** Slices of one thread. Each crosses a twentieth of them all, and lies inside none. */
    Path crossingSlices(int count) throws IOException {
        return lines(
                "crossing-" + count,
                "trace_view.json",
                "[",
                count,
                index -> "%s{\"ph\":\"X\",\"name\":\"synthetic\",\"pid\":1,\"tid\":1,\"ts\":%d,\"dur\":%d}"
                        .formatted(index == 0 ? "" : ",", index, count / 20),
                "]");
    }

    private Path lines(String name, String file, String first, int count, IntFunction<String> line, String last)
            throws IOException {

        return generated(
                        name,
                        into -> Files.write(
                                into.resolve(file),
                                Stream.concat(
                                                Stream.concat(
                                                        Stream.of(first),
                                                        IntStream.range(0, count)
                                                                .mapToObj(line)),
                                                Stream.of(last))
                                        .toList()))
                .resolve(file);
    }

    private Path generated(String name, Generator generator) throws IOException {
        Path target = folder.resolve("synthetic-" + name);
        if (!Files.exists(target)) {
            System.err.println("Generating " + target);
            Path unfinished = Files.createDirectories(folder.resolve("unfinished-" + name));
            generator.writeTo(unfinished);
            Files.move(unfinished, target);
        }
        return target;
    }
}
