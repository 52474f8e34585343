package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.ui.theme.Palette;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    @TempDir
    Path folder;

    private Commands commands;

    @BeforeEach
    void useAnEmptyWorkspace() {
        commands = new Commands(folder.resolve(OS.WINDOWS.isCurrentOs() ? "工作区 #%" : "工作区 ?#%"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"import", "steps", "backward", "fusion", "open"})
    void whatIsNoProfileGetsOneSentenceAndStatusOne(String command) throws IOException {
        Map<Path, String> causes = Map.of(
                folder.resolve("missing"),
                "does not exist",
                Files.createDirectory(folder.resolve("empty")),
                "holds no profile",
                Files.writeString(folder.resolve("notes.txt"), "hello"),
                "is not a profile");

        causes.forEach((path, cause) -> {
            Commands.Result result = commands.run(command, path);
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.out()).isEmpty();
            assertThat(result.err()).hasLineCount(1).contains(path + " " + cause);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stepz",
                "steps",
                "steps x --format xml",
                "steps x --rank 5-2",
                "backward x --by layer",
                "open --size big"
            })
    void wrongUsageIsStatusTwo(String line) {
        Commands.Result result = commands.run((Object[]) line.split(" "));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("--help");
    }

    @Test
    void withNoDisplayTheSampleIsAnalysed() {
        Commands.Result result = commands.run();

        assertThat(result.status()).isZero();
        assertThat(result.err()).contains("no display");
        assertThat(result.out()).contains("Hidden", "improves", "1, 3, 5, 13, 19");
    }

    @Test
    void aRunIsCachedAndOutlivesItsSource() throws IOException {
        Path job = folder.resolve("训练 job");
        DdpJob.shipped().withRanks(2).withSteps(2).writeTo(job);

        assertThat(commands.json("import", job).column("status")).containsExactly("imported", "imported");
        assertThat(commands.json("import", job).column("status")).containsExactly("cached", "cached");
        List<JsonNode> byPath = commands.json("steps", job).rows();
        Files.move(job, folder.resolve("elsewhere"));
        assertThat(commands.json("steps", "训练 job").rows()).hasSize(4).isEqualTo(byPath);
    }

    @Test
    void rowsAreChosenByRankAndStepAndGoToAFile() throws IOException {
        Path file = folder.resolve("out.csv");

        Commands.Result result =
                commands.run("backward", Commands.SAMPLE, "--rank", "1,3", "--step", "11-12", "-o", file);

        assertThat(result.out()).isEmpty();
        assertThat(Files.readAllLines(file))
                .map(line -> line.split(","))
                .map(cells -> cells[2] + "/" + cells[5])
                .containsExactly("rank/step", "1/11", "1/12", "3/11", "3/12");
    }

    @Test
    void oneBadInputAmongGoodOnesIsStatusThree() {
        Commands.Result result = commands.json("steps", Commands.SAMPLE, folder.resolve("missing"));

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.rows()).hasSize(20);
        assertThat(result.json().at("/warnings/0/message").asText()).contains("missing does not exist");
    }

    @Test
    void runsAreListedAndRemoved() {
        Commands.Result imported = commands.json("import", Commands.SAMPLE, "--name", "a'; DROP TABLE runs");

        assertThat(imported.json().at("/coverage/0/steps")).hasSize(5);
        assertThat(commands.json("list").rows().get(0).get("origin_ns").textValue())
                .matches("1\\d{18}");
        assertThat(commands.run("remove", "other").status()).isEqualTo(1);
        assertThat(commands.run("remove", "a'; DROP TABLE runs", "other").status())
                .isEqualTo(3);
        assertThat(commands.json("list").rows()).isEmpty();
        assertThat(commands.workspace.resolve("captures")).isEmptyDirectory();
    }

    @Test
    void aNewerWorkspaceIsRefusedAndLeftAlone() throws Exception {
        commands.run("import", Commands.SAMPLE);
        Path catalog = commands.workspace.resolve("catalog.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + catalog.toUri())) {
            connection.createStatement().execute("PRAGMA user_version = 99");
        }
        byte[] before = Files.readAllBytes(catalog);

        Commands.Result result = commands.run("steps", Commands.SAMPLE);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("catalog version 99");
        assertThat(catalog).hasBinaryContent(before);
    }

    @Test
    void anAnalysisLoadsNeitherJavaFxNorGrpc() throws Exception {
        Commands.Result result =
                Commands.finish(commands.process(List.of("-verbose:class"), "fusion", Commands.SAMPLE));

        assertThat(result.status()).isZero();
        assertThat(result.out())
                .contains("dev.ridgeline.fusion.FusionSolver")
                .doesNotContain("] javafx.", "] io.grpc.", "] com.google.protobuf.");
    }

    @Test
    void whereJavaFxCannotLoadThatIsSaidInOneLine() throws Exception {
        List<String> noPipeline = List.of("-Dglass.platform=Monocle", "-Dprism.order=none");

        Commands.Result result = Commands.finish(commands.process(noPipeline, "open"));

        assertThat(result.status()).isOne();
        assertThat(result.err()).hasLineCount(1).contains("JavaFX cannot load", "an archive built for this platform");
    }

    @Test
    void aScreenshotShowsThePhasesAndTheBuckets() throws Exception {
        Path file = folder.resolve("view.png");
        List<String> headless = List.of(
                "-Dglass.platform=Monocle",
                "-Dmonocle.platform=Headless",
                "-Dprism.order=sw",
                "-Dheadless.geometry=1920x1080-32");

        Commands.Result result = Commands.finish(
                commands.process(headless, "open", Commands.SAMPLE, "--view", "timeline", "--screenshot", file));

        assertThat(result.status()).as(result.err()).isZero();
        int[] pixels = javax.imageio.ImageIO.read(file.toFile()).getRGB(0, 0, 1600, 900, null, 0, 1600);
        for (int color :
                new int[] {Palette.FORWARD.argb(), Palette.COMPUTE.argb(), Palette.HIDDEN.argb(), Palette.EXPOSED.argb()
                }) {
            // More than the legend's swatch.
            assertThat(Arrays.stream(pixels).filter(pixel -> pixel == color).count())
                    .isGreaterThan(2_000);
        }
    }
}
