package dev.ridgeline.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.jna.Pointer;
import dev.ridgeline.capture.acl.Acl;
import dev.ridgeline.capture.acl.AclProf;
import dev.ridgeline.capture.acl.CannLibraries;
import dev.ridgeline.capture.acl.Mstx;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records through CANN's libraries, which are loaded when the first capture starts. */
final class AclRecorder extends ProcessProfiler {
    static final AclRecorder OF_THIS_PROCESS = new AclRecorder();

    private static final int LONGEST_MESSAGE = 155;
    private static final Map<Integer, String> CAUSES = Map.of(
            100_002, "a capture is already running in this process",
            100_003, "the save path has a character that the profiler forbids",
            100_042, "the process runs under msprof, which excludes this profiler",
            107_001, "there is no such device",
            200_006, "the process was started with PROFILING_MODE=dynamic, which excludes this profiler",
            207_004, "no device is visible");

    private record Loaded(Acl runtime, AclProf profiler, Mstx ranges) {}

    private @Nullable Loaded loaded;

    @Override
    Backend create(ProfilerConfig config, String role) {
        return new Capture(config, config.savePath.resolve(role.replaceAll("[^\\w-]", "_")));
    }

    @Override
    long openRange(String message) {
        // mstx drops a message that is empty or could pass for a formula, and cuts a long one anywhere.
        CharBuffer text = CharBuffer.wrap(message.matches("(?s)[^=+@-].*") ? message : "_" + message);
        ByteBuffer fitted = ByteBuffer.allocate(LONGEST_MESSAGE);
        UTF_8.newEncoder().encode(text, fitted, true);
        return libraries().ranges.mstxRangeStartA(new String(fitted.array(), 0, fitted.position(), UTF_8), null);
    }

    @Override
    void closeRange(long handle) {
        libraries().ranges.mstxRangeEnd(handle);
    }

    private synchronized Loaded libraries() {
        if (loaded == null) {
            loaded = new Loaded(CannLibraries.runtime(), CannLibraries.profiler(), CannLibraries.ranges());
        }
        return loaded;
    }

    private void check(String function, int result) {
        if (result != 0) {
            throw new IllegalStateException("%s failed with %d: %s."
                    .formatted(
                            function,
                            result,
                            CAUSES.getOrDefault(
                                    result,
                                    requireNonNullElse(libraries().runtime.aclGetRecentErrMsg(), "see CANN's log"))));
        }
    }

    private static long dataTypesOf(ProfilerConfig config) {
        long tasks = switch (config.level) {
            case NONE -> 0;
            case LEVEL0 -> AclProf.TASK_TIME_L0;
            case LEVEL1 -> AclProf.TASK_TIME | AclProf.AICORE_METRICS;
            case LEVEL2 -> AclProf.TASK_TIME | AclProf.AICORE_METRICS | AclProf.AICPU | AclProf.RUNTIME_API;
        };
        return AclProf.MSPROFTX
                | (config.contents.contains(ProfilerConfig.Content.NPU) ? tasks : 0)
                | (config.contents.contains(ProfilerConfig.Content.CPU) ? AclProf.ACL_API : 0)
                | (config.contents.contains(ProfilerConfig.Content.MEMORY) ? AclProf.TASK_MEMORY : 0);
    }

    /** The device is neither reset nor ACL finalized afterwards: the program still works with them. */
    private final class Capture implements Backend {
        private final ProfilerConfig config;
        private final Path folder;
        private final Acl runtime = libraries().runtime;
        private final AclProf profiler = libraries().profiler;
        private @Nullable Pointer settings;
        private @Nullable Pointer step;

        Capture(ProfilerConfig config, Path folder) {
            this.config = config;
            this.folder = folder;
        }

        @Override
        public void start() {
            int initialised = runtime.aclInit(null);
            check("aclInit", initialised == Acl.REPEAT_INITIALIZE ? 0 : initialised);
            check("aclrtSetDevice", runtime.aclrtSetDevice(config.device));
            byte[] path = (folder + "\0").getBytes(UTF_8);
            check("aclprofInit", profiler.aclprofInit(path, path.length - 1L));
            try {
                long types = dataTypesOf(config);
                settings = profiler.aclprofCreateConfig(
                        new int[] {config.device},
                        1,
                        (types & AclProf.AICORE_METRICS) == 0 ? AclProf.NO_METRICS : AclProf.PIPE_UTILIZATION,
                        null,
                        types);
                if (settings == null) {
                    throw new IllegalStateException("aclprofCreateConfig refused device %d.".formatted(config.device));
                }
                check("aclprofStart", profiler.aclprofStart(settings));
            } catch (IllegalStateException failure) {
                release();
                throw failure;
            }
            step = profiler.aclprofCreateStepInfo();
            // A capture without its step's marks is still worth having.
            profiler.aclprofGetStepTimestamp(step, AclProf.STEP_START, null);
        }

        @Override
        public void step() {
            profiler.aclprofGetStepTimestamp(requireNonNull(step), AclProf.STEP_END, null);
            profiler.aclprofDestroyStepInfo(step);
            check("aclrtSynchronizeDevice", runtime.aclrtSynchronizeDevice());
        }

        @Override
        public void stop() {
            try {
                check("aclprofStop", profiler.aclprofStop(requireNonNull(settings)));
            } finally {
                release();
            }
            if (config.analysis) {
                export();
            }
        }

        private void release() {
            Optional.ofNullable(settings).ifPresent(profiler::aclprofDestroyConfig);
            profiler.aclprofFinalize();
        }

        /** A failure leaves the data raw, which is no reason to fail the program. Other ranks' folders are theirs to export. */
        private void export() {
            Pattern own = Pattern.compile("PROF_\\d+_\\d+_(%08d)?[A-Z]+"
                    .formatted(ProcessHandle.current().pid()));
            try (Stream<Path> captures = Files.list(folder)) {
                for (Path capture : captures.toList()) {
                    if (own.matcher(String.valueOf(capture.getFileName())).matches()
                            && !Files.exists(capture.resolve("mindstudio_profiler_output"))) {
                        new ProcessBuilder("msprof", "--export=on", "--output=" + capture)
                                .inheritIO()
                                .start()
                                .waitFor();
                    }
                }
            } catch (IOException failure) {
                System.getLogger(RoleProfiler.class.getName())
                        .log(
                                System.Logger.Level.WARNING,
                                "The capture in " + folder + " stays raw; parse it with `ridgeline capture parse`.",
                                failure);
            } catch (InterruptedException hurried) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
