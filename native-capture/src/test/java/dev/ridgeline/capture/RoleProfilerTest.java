package dev.ridgeline.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ridgeline.capture.acl.DeviceProbe;
import dev.ridgeline.capture.doubles.FakeCann;
import dev.ridgeline.capture.machine.ShellQuoting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class RoleProfilerTest {
    private static final ProfilerConfig ALL = ProfilerConfig.savingTo(Path.of("/profiles"));

    private final List<String> calls = new ArrayList<>();

    private final ProcessProfiler recorder = new ProcessProfiler() {
        @Override
        Backend create(ProfilerConfig config, String role) {
            calls.add("create %s %s %s %s %s"
                    .formatted(role, config.contents.size(), config.level, config.savePath, config.analysis));
            return new Backend() {
                @Override
                public void start() {
                    calls.add("start");
                }

                @Override
                public void step() {
                    calls.add("step");
                }

                @Override
                public void stop() {
                    calls.add("stop");
                }
            };
        }

        @Override
        long openRange(String message) {
            calls.add("open " + message);
            return 7;
        }

        @Override
        void closeRange(long handle) {
            calls.add("close " + handle);
        }
    };

    /** The program of a child JVM. */
    static final class Program {
        public static void main(String[] arguments) {
            RoleProfiler profiler = RoleProfiler.of(
                    0, ProfilerConfig.savingTo(Path.of(arguments[0])).withDevice(1));
            profiler.start();
            profiler.call("actor_update", "=" + "训".repeat(60), () -> 1);
            profiler.stop();
            profiler = RoleProfiler.of(
                    0,
                    ProfilerConfig.savingTo(Path.of(arguments[0]))
                            .withDiscrete(true)
                            .withLevel(ProfilerConfig.Level.LEVEL0)
                            .withAnalysis(false));
            profiler.start();
            profiler.call("../actor_update", () -> 1);
        }
    }

    @Test
    void onlyEnabledAndChosenRanksRecord() {
        for (RoleProfiler idle :
                List.of(on(0, null), on(0, ALL.withEnabled(false)), on(3, ALL.withRanks(List.of(1, 2))))) {
            idle.start();
            assertThat(idle.isSelected() || idle.isActive()).isFalse();
            assertThat(idle.call("role", () -> 42)).isEqualTo(42);
            idle.stop();
        }
        assertThat(on(0, null).isEnabled() || on(0, ALL.withEnabled(false)).isEnabled())
                .isFalse();
        assertThat(on(9, ALL).isSelected()
                        && on(1, ALL.withRanks(List.of(1, 2))).isSelected())
                .isTrue();
        assertThat(on(0, ALL).call("role", () -> "outside a step")).isEqualTo("outside a step");
        assertThat(calls).isEmpty();
    }

    @Test
    void aWholeStepHasOneBackendHoweverOftenItIsStarted() {
        RoleProfiler first = on(0, ALL);
        RoleProfiler second = on(0, ALL);
        first.start();
        first.start();
        second.start();
        assertThat(second.call("role", "message", () -> 42)).isEqualTo(42);
        second.stop();
        assertThat(first.isActive() && recorder.isSharing()).isTrue();
        first.stop();

        assertThat(recorder.isSharing()).isFalse();
        assertThat(calls)
                .containsExactly(
                        "create e2e 2 LEVEL1 /profiles true", "start", "open message", "close 7", "step", "stop");
    }

    @Test
    void discreteCalls() {
        RoleProfiler profiler = on(
                0,
                ALL.withDiscrete(true)
                        .withLevel(ProfilerConfig.Level.LEVEL2)
                        .withAnalysis(false)
                        .withContents(List.of(ProfilerConfig.Content.NPU)));
        profiler.start();
        assertThat(calls).isEmpty();

        assertThatThrownBy(() -> profiler.call(
                        "actor_update",
                        "update",
                        () -> profiler.call("inner", "nested", () -> {
                            throw new IOException("lost");
                        })))
                .hasMessage("lost");
        assertThat(calls)
                .containsExactly(
                        "create actor_update 1 LEVEL2 /profiles false",
                        "start",
                        "open update",
                        "open nested",
                        "close 7",
                        "close 7",
                        "step",
                        "stop");

        profiler.call("role", () -> 1);
        assertThat(calls).contains("open discreteCalls");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theCLibrariesAreCalledInOrder(boolean oldLayout, @TempDir Path folder) throws Exception {
        FakeCann cann = new FakeCann(folder).withLibraries(oldLayout);

        assertThat(runProgram(cann, folder.resolve("档案"))).contains("Export all data");
        assertThat(cann.calls())
                .map(call -> call.replaceAll(" --output=.*", ""))
                .containsExactly(
                        "aclInit",
                        "aclrtSetDevice 1",
                        "aclprofInit e2e",
                        "aclprofCreateConfig 1 0x87",
                        "aclprofStart",
                        "aclprofGetStepTimestamp 0",
                        "mstxRangeStartA _=" + "训".repeat(51),
                        "mstxRangeEnd 1",
                        "aclprofGetStepTimestamp 1",
                        "aclprofStop",
                        "aclprofDestroyConfig",
                        "aclprofFinalize",
                        "msprof --export=on",
                        "aclInit",
                        "aclrtSetDevice 0",
                        "aclprofInit ___actor_update",
                        "aclprofCreateConfig 255 0x881",
                        "aclprofStart",
                        "aclprofGetStepTimestamp 0",
                        "mstxRangeStartA main",
                        "mstxRangeEnd 2",
                        "aclprofGetStepTimestamp 1",
                        "aclprofStop",
                        "aclprofDestroyConfig",
                        "aclprofFinalize");
    }

    @Test
    void aRefusalIsExplained(@TempDir Path folder) throws Exception {
        FakeCann cann = new FakeCann(folder).withLibraries(false).exporting("PROFILING_MODE=dynamic");

        assertThat(runProgram(cann, folder)).contains("aclprofInit failed with 200006", "PROFILING_MODE=dynamic");
    }

    private static String runProgram(FakeCann cann, Path output) throws IOException {
        List<String> java = DeviceProbe.command();
        Process child = cann.start(ShellQuoting.join(java.subList(0, java.size() - 1))
                + ShellQuoting.script(" %s %s", Program.class.getName(), output));
        return new String(child.getInputStream().readAllBytes(), UTF_8);
    }

    private RoleProfiler on(int rank, ProfilerConfig config) {
        return new RoleProfiler(rank, config, recorder);
    }
}
