package dev.ridgeline.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Every call that changes a file is failed in turn, SQLite's own included. That takes a process with {@code file_faults.c} preloaded. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class FileFaultsTest {
    @Test
    void whatWasStoredOpensAfterAFailureOrAKillAtEveryFileOperation(@TempDir Path temporary) throws Exception {
        Path folder = temporary.toRealPath();
        Path library = folder.resolve("file_faults.so");
        Path source = Path.of(getClass().getResource("/file_faults.c").toURI());
        run(new ProcessBuilder("gcc", "-shared", "-fPIC", "-o", library.toString(), source.toString(), "-ldl"));
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmn200m",
                "-cp",
                System.getProperty("java.class.path"),
                FileFaultScenarios.class.getName(),
                folder.toString());
        java.environment().put("EVERY_WRITE", System.getProperty("ridgeline.everyWrite", "false"));
        java.environment().put("LD_PRELOAD", library.toString());
        java.environment()
                .put(
                        "FAULTY_FOLDER",
                        folder.resolve(FileFaultScenarios.WORKSPACE).toString());

        assertThat(run(java)).contains("import", "import again", "remove", "upgrade", "rebuild");
    }

    private static String run(ProcessBuilder builder) throws IOException, InterruptedException {
        Process process = builder.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
