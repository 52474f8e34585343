package dev.ridgeline.ui.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.capture.doubles.FakeCann;
import dev.ridgeline.capture.session.CaptureHosts;
import dev.ridgeline.capture.ssh.LoginPrompts;
import dev.ridgeline.ui.async.BackgroundExecutor;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class DevicePollerTest {
    private static final String CHIP =
            "| 3 910B3 | %s | 99.6 42 0 / 0 |\n| 0 | 0000:C1:00.0 | 0 0 / 0 3373 / 65536 |\n";

    @TempDir
    Path folder;

    @Test
    void aRefreshAsksAgainUntilTheWatchIsClosed() {
        FakeCann cann = new FakeCann(folder).scenario("smi", CHIP.formatted("OK"));
        DevicePoller watch =
                new DevicePoller(new BackgroundExecutor(Runnable::run, Runnable::run), LoginPrompts.NOBODY);
        watch.connect(new CaptureHosts(List.of(), "", cann.root.toString(), ""));

        cann.scenario("smi", CHIP.formatted("Warning"));
        watch.refresh();
        assertThat(health(watch)).isEqualTo("Warning");

        cann.scenario("smi", CHIP.formatted("Alarm"));
        watch.close();
        watch.refresh();
        assertThat(health(watch)).isEqualTo("Warning");
    }

    private static String health(DevicePoller watch) {
        return watch.reading
                .get()
                .orElseThrow()
                .hosts()
                .get(0)
                .devices()
                .get(0)
                .chip()
                .health();
    }
}
