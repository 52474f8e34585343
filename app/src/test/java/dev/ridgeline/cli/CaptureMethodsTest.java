package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways to record a job that runs already or profiles itself, and to fetch what is there. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class CaptureMethodsTest extends CaptureCase {
    private final List<Process> jobs = new ArrayList<>();
    private HttpServer vllm;

    @AfterEach
    void endJobs() {
        jobs.forEach(Process::destroy);
        Optional.ofNullable(vllm).ifPresent(server -> server.stop(0));
    }

    @ParameterizedTest(name = "through SSH: {0}")
    @ValueSource(booleans = {false, true})
    void attachRecordsEveryLiveProcessAndWaitsForItsDevice(boolean remote) throws Exception {
        useSsh(remote);
        cann.scenario("device-not-set", remote ? "0" : "1").write("home/dynamic_profiling_socket_4194999", "stale");
        long pid = attachable();
        attachable();

        assertImported(capture("attach", "--output", output, "--duration", "1"), 0, 2);
        assertThat(cann.calls())
                .containsSubsequence("attach " + pid + " start", "attach " + pid + " stop", "attach " + pid + " quit");
        assertThat(jobs).allMatch(Process::isAlive);
        assertThat(capture("attach", "--output", output, "--pid", "4194999").err())
                .contains("No process 4194999", "PROFILING_MODE=dynamic", "These can: ");
    }

    @Test
    void attachQuitsWhenTheConnectionIsLost() throws Exception {
        useSsh(true);
        long pid = attachable();
        CompletableFuture<Commands.Result> lost =
                startCapture("attach", "--output", output, "--pid", pid, "--duration", "600");
        awaitCall(pid + " start");
        ssh.dropConnections();

        assertThat(lost.get().err()).contains("was lost", "stays in " + output);
        awaitCall(pid + " quit");
    }

    @ParameterizedTest(name = "through SSH: {0}")
    @ValueSource(booleans = {false, true})
    void triggerRecordsTheChosenRanksOfARunningJob(boolean remote) throws Exception {
        useSsh(remote);
        Path config = torchJob();
        Commands.Result result = capture(
                "trigger",
                "--config-dir",
                config,
                "--output",
                output,
                "--preset",
                "fusion",
                "--ranks",
                remote ? "0,2" : "0-4");

        assertImported(result, remote ? 0 : 3, remote ? 2 : 4);
        assertThat(result.err().contains("No capture of the ranks [4]")).isEqualTo(!remote);
        JsonNode written = new ObjectMapper()
                .readTree(config.resolve("profiler_config.json").toFile());
        assertThat(List.of(
                        written.get("record_shapes"),
                        written.get("active"),
                        written.at("/experimental_config/profiler_level")))
                .hasToString("[true, 6, \"Level1\"]");
        assertThat(commands.json("fusion", "exp1").json().get("verdict").asText())
                .isEqualTo("improves");
    }

    @Test
    void aTriggerThatNeverFiresIsWithdrawn() throws Exception {
        Commands.Result result = capture(
                "trigger", "--config-dir", torchJob(), "--output", output, "--start-step", "99999", "--timeout", "1");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("did not begin to record");
        awaitCall("config with start_step 0");
    }

    @ParameterizedTest(name = "through SSH, and of version 0.5: {0}")
    @ValueSource(booleans = {false, true})
    void verlGetsTheOverridesOfItsGenerationAndWhatArrivesIsChecked(boolean remote) throws Exception {
        useSsh(remote);
        if (remote) {
            cann.write("python/verl/trainer/config/ppo_trainer.yaml", "trainer:\n  profile_steps: null\n");
        }
        Commands.Result result = capture(
                "verl",
                "--output",
                output,
                "--steps",
                "2,4",
                "--ranks",
                "1,2",
                "--workers",
                remote ? "actor,ref" : "actor,ref,critic",
                "--",
                "python3",
                "-m",
                "verl.trainer.main_ppo",
                "data.seed=1");

        assertImported(result, remote ? 0 : 3, 2);
        assertThat(result.column("rank")).containsExactlyInAnyOrder("1", "2");
        assertThat(warningsOf(result).contains("not_arrived") && result.err().contains("The worker critic"))
                .isEqualTo(!remote);
    }

    @Test
    void printedOverridesWorkAndTheirCapturesAreCollectedLater() throws Exception {
        String overrides = commands.run("capture", "verl", "--output", output, "--verl-version", "0.7.1")
                .out();
        assertThat(cann.start("python3 -m verl.trainer.main_ppo " + overrides).waitFor())
                .isZero();

        assertImported(capture("verl", "--collect", "--output", output), 0, 4);
        assertThat(capture(
                                "verl",
                                "--output",
                                output,
                                "--verl-version",
                                "0.5",
                                "--",
                                "python3",
                                "-m",
                                "verl.trainer.main_ppo")
                        .err())
                .contains("Could not override", "--verl-version");
    }

    @ParameterizedTest(name = "through SSH: {0}")
    @ValueSource(booleans = {false, true})
    void vllmIsStartedAndStoppedAndOnlyItsNewCaptureIsTaken(boolean remote) throws Exception {
        useSsh(remote);
        recordRaw(0);
        String url = vllmServer();
        Commands.Result result = capture("vllm", "--url", url, "--output", output, "--duration", "1");

        assertImported(result, 0, 1);
        assertThat(result.column("rank")).containsExactly("1");
        assertThat(cann.calls())
                .filteredOn(call -> call.startsWith("POST"))
                .containsExactly("POST /start_profile", "POST /stop_profile");
        assertThat(capture("vllm", "--url", url + "/other", "--output", output).err())
                .contains("answered 404", "torch_profiler_dir\":\"" + output);
    }

    @Test
    void vllmIsStoppedByTheTargetWhenTheDesktopIsGone() throws Exception {
        useSsh(true);
        CompletableFuture<Commands.Result> lost =
                startCapture("vllm", "--url", vllmServer(), "--output", output, "--duration", "600");
        awaitCall("POST /start_profile");
        ssh.close();

        assertThat(lost.get().status()).isEqualTo(1);
        awaitCall("POST /stop_profile");
    }

    @Test
    void parseGoesByTheFilesAndFetchTakesOnlyThemAndResumes() throws Exception {
        useSsh(true);
        output = folder.resolve("my runs $x/exp 1");
        recordRaw(0);
        recordRaw(1);
        assertThat(capture("fetch", output).err()).contains("No capture there is parsed yet");
        cann.scenario("parser-fails", "4101");
        Commands.Result parsed = capture("parse", output);
        assertThat(parsed.status()).isEqualTo(3);
        assertThat(parsed.column("status")).containsExactly("parsed", "raw");

        ssh.breakAfterBytes.set(20_000);
        Path here = folder.resolve("here");
        Commands.Result fetched = capture("fetch", output, "--into", here);
        assertImported(fetched, 3, 1);
        assertThat(fetched.err()).contains("Resuming ASCEND_PROFILER_OUTPUT/trace_view.json");
        try (Stream<Path> files = Files.walk(here)) {
            assertThat(files.filter(Files::isRegularFile))
                    .hasSize(9)
                    .allSatisfy(file -> assertThat(file).hasSameBinaryContentAs(output.resolve(here.relativize(file))));
        }
        ssh.commands.clear();
        assertThat(capture("fetch", output, "--into", here).column("status")).containsExactly("cached");
        assertThat(ssh.commands).noneMatch(command -> command.contains("gzip"));
    }

    @Test
    void aDryRunOfAnyWayChangesNothing() throws Exception {
        Path config = Files.createDirectory(folder.resolve("config"));
        Map<List<Object>, String> expected = Map.of(
                List.of("attach", "--pid", attachable(), "--output"), "msprof --dynamic=on --pid=",
                List.of("trigger", "--config-dir", config, "--output"), "\"start_step\" : -1",
                List.of("verl", "--discrete", "--output"), "npu.discrete=True",
                List.of("vllm", "--output"), "POST http://127.0.0.1:8000/start_profile",
                List.of("parse"), "import analyse",
                List.of("fetch"), "imported where it is");
        expected.forEach((words, part) -> assertThat(capture(
                                (String) words.get(0),
                                Stream.concat(words.stream().skip(1), Stream.of(output, "--dry-run"))
                                        .toArray())
                        .json()
                        .get("text")
                        .asText())
                .contains(part));

        assertThat(output).doesNotExist();
        assertThat(config).isEmptyDirectory();
    }

    @Test
    void devicesAreListedThroughSshAndNoneIsNoFailure() throws Exception {
        Commands.Result none = commands.json("devices", "--cann", folder);
        assertThat(none.status()).isZero();
        assertThat(none.rows()).isEmpty();
        assertThat(warningsOf(none)).containsExactly("no_devices");

        useSsh(true);
        cann.scenario("smi", Files.readString(Commands.realCapture("../npu-smi/a3-container-card2.txt")))
                .exporting("ASCEND_RT_VISIBLE_DEVICES=1");
        assertThat(commands.json("devices", "--cann", cann.root, "--ssh", "npu", "--ssh-config", ssh.config)
                        .rows())
                .map(row -> Stream.of("device", "name", "health", "memory_used_mb", "memory_total_mb", "visible")
                        .map(row::get)
                        .toList()
                        .toString())
                .containsExactly(
                        "[4, \"Ascend910\", \"OK\", 3411, 65536, false]",
                        "[5, \"Ascend910\", \"OK\", 3208, 65536, true]");
    }

    private long attachable() throws IOException {
        jobs.add(new ProcessBuilder("sleep", "600").start());
        long pid = jobs.get(jobs.size() - 1).pid();
        cann.write("home/dynamic_profiling_socket_" + pid, "");
        return pid;
    }

    private Path torchJob() throws IOException {
        Path config = Files.createDirectory(folder.resolve("config"));
        jobs.add(cann.start("PROF_CONFIG_PATH=%s exec torch-job".formatted(config)));
        return config;
    }

    private void recordRaw(int rank) throws IOException {
        assertThat(cann.start(ShellQuoting.script(
                                "python3 -c %s %s",
                                "import fake, sys; fake.raw_torch(sys.argv[1], 'synthetic-ddp', %d)".formatted(rank),
                                output))
                        .onExit()
                        .join()
                        .exitValue())
                .isZero();
    }

    private String vllmServer() throws IOException {
        vllm = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        for (String path : List.of("/start_profile", "/stop_profile")) {
            vllm.createContext(path, exchange -> {
                if (path.equals("/stop_profile")) {
                    recordRaw(1);
                }
                Files.writeString(
                        cann.root.resolve("calls.log"),
                        exchange.getRequestMethod() + " " + path + "\n",
                        StandardOpenOption.APPEND);
                exchange.sendResponseHeaders(200, -1);
                exchange.close();
            });
        }
        vllm.start();
        return "http://127.0.0.1:" + vllm.getAddress().getPort();
    }
}
