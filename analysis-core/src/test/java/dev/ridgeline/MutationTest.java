package dev.ridgeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.samples.Export;
import dev.ridgeline.testing.Archives;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.testing.Layouts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever is done to a file's bytes, every reader gives a result that can be used, or an error that names its file. */
class MutationTest {
    private static final int MUTANTS = 20;
    private static final List<String> INSERTS = List.of(
            "\"",
            "\\",
            "}",
            "{",
            "]",
            "[",
            ",",
            ":",
            "\n",
            "-",
            "e999",
            "99999999999999999999",
            "4000000000000000",
            "null",
            "\0",
            "\u00ff",
            ";",
            "N/A");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "text,trace_view.json", "text,communication.json", "text,profiler_info_0.json", "text,profiler_metadata.json",
                "csv,kernel_details.csv", "table,step_trace_time.csv", "gzip,trace_view.json.gz",
        "db,ascend_pytorch_profiler_0.db", "db,analysis.db", "msprof,step_trace_", "msprof,msprof_tx_",
                "msprof,memory_record_", "2023,msprof_4_2_9", "2023,start_info",
        "legacy,step_trace_raw", "legacy,ascend_timeline", "legacy,output_timeline", "kineto,anything",
                "stored,manifest.json", "zip,a.zip", "tar,a.tar"
    })
    void givesAResultOrAClearError(String layout, String fileName) throws IOException {
        Path source = write(layout).toRealPath();
        Path file = Captures.filesUnder(source).stream()
                .filter(path -> path.getFileName().toString().startsWith(fileName))
                .findFirst()
                .orElseThrow();
        String clean = Files.readString(file, ISO_8859_1);
        Random random = new Random(fileName.hashCode());
        try (Ridgeline ridgeline = Ridgeline.open(folder.resolve("workspace"))) {
            for (int mutant = 0; mutant < Integer.getInteger("ridgeline.mutants", MUTANTS); mutant++) {
                Files.writeString(file, mutate(clean, random), ISO_8859_1);
                check(ridgeline, source, "mutant " + mutant);
            }
        }
    }

    private static void check(Ridgeline ridgeline, Path source, String mutant) {
        List<CaptureImport> rows;
        try {
            rows = ridgeline
                    .importPaths(List.of(source), ImportOptions.defaults())
                    .rows();
        } catch (RidgelineException unrecognised) {
            assertThat(unrecognised).as(mutant).hasMessageContaining("holds no profile");
            return;
        }
        for (CaptureImport row : rows) {
            assertThat(row.message()).as(mutant).doesNotContain("Unexpected failure", "cannot be written");
            if (row.run() == null) {
                assertThat(row.message()).as(mutant).contains(source.toString());
            } else {
                assertThat(ridgeline.fusion(Selection.ofRun(row.run())).explanation())
                        .as(mutant)
                        .isNotBlank();
            }
        }
        ridgeline.runs().forEach(run -> ridgeline.remove(run.name()));
    }

    private static String mutate(String clean, Random random) {
        StringBuilder text = new StringBuilder(clean);
        boolean binary = clean.indexOf('\0') >= 0;
        for (int change = 1 + random.nextInt(clean.length() > 5000 ? 12 : 3);
                change > 0 && text.length() > 1;
                change--) {
            int at = random.nextInt(text.length());
            switch (binary && random.nextInt(20) > 0 ? 0 : random.nextInt(9)) {
                case 0, 1 -> text.setCharAt(at, (char) random.nextInt(256));
                case 2, 3, 4 -> text.insert(at, INSERTS.get(random.nextInt(INSERTS.size())));
                case 5, 6 -> text.delete(at, at + 1 + random.nextInt(30));
                case 7 -> text.insert(at, text.substring(at, Math.min(text.length(), at + 200)));
                default -> text.setLength(text.length() - random.nextInt(text.length() - at));
            }
        }
        return text.toString();
    }

    private Path write(String layout) throws IOException {
        Path own = folder.resolve("source");
        return switch (layout) {
            case "msprof" -> Layouts.msprof(own);
            case "2023" -> Layouts.iterations(own);
            case "legacy" -> Layouts.legacy(own, "stream_6_parallel_0");
            case "kineto" -> Layouts.oldKineto(own).getParent();
            case "zip", "tar" ->
                Archives.pack(
                                Layouts.msprof(folder.resolve("packed")),
                                Files.createDirectory(own).resolve("a." + layout))
                        .getParent();
            default -> generated(layout);
        };
    }

    private Path generated(String layout) throws IOException {
        Path output = Captures.output(
                folder, Captures.SMALL.withSteps(1).withMstx(true), layout.equals("db") ? Export.DB : Export.TEXT);
        if (layout.equals("gzip")) {
            Files.write(
                    output.resolve("trace_view.json.gz"),
                    Captures.gzip(Files.readAllBytes(output.resolve("trace_view.json"))));
        }
        if (Set.of("csv", "table", "gzip").contains(layout)) {
            Files.delete(output.resolve("trace_view.json"));
        }
        if (layout.equals("table")) {
            Files.delete(output.resolve("kernel_details.csv"));
        }
        return layout.equals("stored") ? new Imported(folder, output).capture(0).folder() : output.getParent();
    }
}
