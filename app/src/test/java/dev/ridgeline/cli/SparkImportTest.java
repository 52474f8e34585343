package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.model.Lists;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.job.Models;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Through the checkout's launcher, which builds the jar and fetches Spark. Every process listens on the loopback address alone. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class SparkImportTest {
    private static final int RANKS = 8;
    private static final String TWO_EXECUTORS = "local-cluster[2,1,1024]";
    private static final Path BUILD = Commands.HOME.resolve("cluster-import/target/launcher");

    @TempDir
    static Path sources;

    private static Path job;
    private static Commands local;

    @TempDir
    Path folder;

    private Commands commands;

    @BeforeAll
    static void importAJobLocally() throws Exception {
        job = sources.resolve("job");
        DdpJob.shipped()
                .withRanks(RANKS)
                .withSteps(20)
                .withModel(Models.varied(60, 1))
                .withLateRank(3, 2_000_000)
                .writeTo(job);
        local = new Commands(sources.resolve("local"));
        local.run("import", job);
        Commands.Result built = Commands.finish(new ProcessBuilder(
                Commands.HOME.resolve("ridgeline").toString(), "import", "--spark", "local", "--help"));
        assertThat(built.status()).as(built.err()).isZero();
    }

    @BeforeEach
    void useAnEmptyWorkspace() {
        commands = new Commands(folder.resolve("workspace"));
    }

    @Test
    @Timeout(240)
    void anExecutorThatIsKilledMidwayCostsNothing() throws Exception {
        Process driver = start(TWO_EXECUTORS);
        // Each task has a folder and a lock file, so both executors are then at work.
        awaitWhileAlive(driver, () -> entries("captures") > 0 && entries("tmp") >= 4);
        List<ProcessHandle> executors = driver.children().toList();

        assertThat(executors).hasSize(2);
        assertThat(executors.get(0).destroyForcibly()).isTrue();
        assertThat(driver.waitFor())
                .as(() -> Assertions.contentOf(folder.resolve("log").toFile()))
                .isZero();
        assertThatItEqualsTheLocalImport();
    }

    @Test
    @Timeout(240)
    void afterAKilledDriverASecondRunDoesOnlyTheRest() throws Exception {
        Process driver = start("local[2]");
        awaitWhileAlive(driver, () -> entries("captures") > 2);
        driver.destroyForcibly().waitFor();
        int listed = commands.json("list").rows().get(0).get("captures").asInt();

        Commands.Result second = Commands.finish(launcher("local[2]"));

        assertThat(listed).isBetween(2, RANKS - 1);
        assertThat(second.column("status"))
                .hasSize(RANKS)
                .filteredOn("cached"::equals)
                .hasSizeBetween(listed, RANKS - 1);
        assertThat(commands.workspace.resolve("tmp")).isEmptyDirectory();
        assertThat(commands.workspace.resolve("incoming")).isEmptyDirectory();
        assertThatItEqualsTheLocalImport();
    }

    @Test
    @Timeout(240)
    void underSparkSubmitABadCaptureFailsAlone() throws Exception {
        Path bad = Files.writeString(folder.resolve("trace_view.json"), "[ no trace");
        ProcessBuilder submit = new ProcessBuilder(Stream.of(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "@" + Commands.HOME.resolve("config/spark.options"),
                        "-cp",
                        BUILD.resolve("spark/jars") + "/*",
                        "org.apache.spark.deploy.SparkSubmit",
                        "--master",
                        "local[2]",
                        BUILD.resolve("ridgeline-cluster.jar"),
                        "import",
                        job,
                        bad,
                        "--workspace",
                        commands.workspace,
                        "--format",
                        "json")
                .map(String::valueOf)
                .toList());
        submit.environment().put("SPARK_LOCAL_IP", "127.0.0.1");

        Commands.Result result = Commands.finish(submit);

        assertThat(result.status()).as(result.err()).isEqualTo(3);
        assertThat(result.column("status")).filteredOn("imported"::equals).hasSize(RANKS);
        assertThat(result.err()).contains("Running Spark version", bad.toString());
        assertThatItEqualsTheLocalImport();
    }

    @Test
    @Timeout(240)
    void theManualsCommandWorks() throws Exception {
        List<ManualPages.Shown> all = ManualPages.commands()
                .filter(shown -> shown.words().contains("--spark"))
                .toList();
        assertThat(all).isNotEmpty();
        for (ManualPages.Shown shown : all) {
            assertThat(shown.words()).contains("local[2]");
            Commands.Result result = Commands.finish(new ProcessBuilder(Lists.concat(
                    List.of(
                            Commands.HOME.resolve("ridgeline").toString(),
                            "--workspace",
                            commands.workspace.toString()),
                    shown.words())));
            assertThat(result.status()).as(result.err()).isZero();
        }
    }

    private void assertThatItEqualsTheLocalImport() throws IOException {
        for (String command : List.of("steps", "ranks", "findings")) {
            assertThat(commands.json(command, "job").rows())
                    .isNotEmpty()
                    .isEqualTo(local.json(command, "job").rows());
        }
        assertThat(entries("captures")).isEqualTo(RANKS);
        try (Stream<Path> files = Files.walk(local.workspace)) {
            assertThat(files.filter(file -> file.toString().endsWith(".arrow")))
                    .isNotEmpty()
                    .allSatisfy(table -> assertThat(commands.workspace.resolve(local.workspace.relativize(table)))
                            .hasSameBinaryContentAs(table));
        }
    }

    private Process start(String master) throws IOException {
        return launcher(master)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private ProcessBuilder launcher(String master) {
        return new ProcessBuilder(Stream.of(
                        Commands.HOME.resolve("ridgeline"),
                        "import",
                        job,
                        "--spark",
                        master,
                        "--workspace",
                        commands.workspace,
                        "--format",
                        "json")
                .map(String::valueOf)
                .toList());
    }

    private void awaitWhileAlive(Process process, BooleanSupplier moment) throws IOException, InterruptedException {
        while (process.isAlive() && !moment.getAsBoolean()) {
            Thread.sleep(5);
        }
        assertThat(process.isAlive())
                .as(Files.readString(folder.resolve("log")))
                .isTrue();
    }

    private int entries(String name) {
        return Objects.requireNonNullElse(
                        commands.workspace.resolve(name).toFile().list(), new String[0])
                .length;
    }
}
