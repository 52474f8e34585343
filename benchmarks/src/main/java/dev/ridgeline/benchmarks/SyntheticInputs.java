package dev.ridgeline.benchmarks;

import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.Export;
import dev.ridgeline.samples.job.Models;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** The synthetic inputs. Each is generated when first needed, and kept. */
final class SyntheticInputs {
    private interface Generator {
        void writeTo(Path folder) throws IOException;
    }

    /** Makes about 1 GB of JSON. */
    private static final int VARIED_STEPS = 340;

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

    Path smallRanks(int ranks) throws IOException {
        return generated("ranks-" + ranks, DdpJob.shipped().withRanks(ranks).withSteps(3)::writeTo);
    }

    Path nestedTrace(int slices) throws IOException {
        return generated("nested-" + slices, into -> {
            try (Writer out = Files.newBufferedWriter(into.resolve("trace_view.json"))) {
                NestedTrace.write(slices, out);
            }
        });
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
