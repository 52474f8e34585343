package dev.ridgeline.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.capture.doubles.FakeCann;
import dev.ridgeline.capture.doubles.LoopbackSsh;
import dev.ridgeline.capture.drivers.CaptureListener;
import dev.ridgeline.capture.settings.CaptureMethod;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.shell.MainPage;
import dev.ridgeline.ui.shell.Preferences;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class CaptureWindowTest extends WindowCase {
    @Test
    void aCaptureThroughSshEndsOnAnOpenTimelineAndItsFormIsKept() throws Exception {
        FakeCann cann = new FakeCann(folder)
                .scenario("smi", "| 3 910B3 | OK | 99.6 42 0 / 0 |\n| 0 | 0000:C1:00.0 | 0 0 / 0 3373 / 65536 |\n");
        try (LoopbackSsh ssh = new LoopbackSsh(folder.resolve("ssh"))) {
            Files.delete(ssh.knownHosts);
            Files.delete(ssh.identity);
            openWindow(Map.of(Preferences.Key.LANGUAGE, "en"));
            clickOn("#page-capture");
            settle();
            type("#site-hosts", "npu");
            type("#site-config", ssh.config.toString());
            type("#site-cann", cann.root.toString());
            clickOn("#capture-connect");
            answer("Trust", null);
            answer("Log in", LoopbackSsh.PASSWORD);
            assertThat(texts("#devices")).contains("910B3", "OK");

            interact(() -> lookup("#capture-way").<CaptureMethod>queryComboBox().setValue(CaptureMethod.RUN));
            type("#setting-command", "train 'a b");
            type("#setting-output", folder.resolve("exp1").toString());
            type("#setting-environment", "JOB_SECONDS=600");
            assertThat(lookup("#capture-start").query().isDisabled()).isTrue();
            assertThat(texts("#capture")).anyMatch(text -> text.contains("with every quotation closed"));
            type("#setting-command", "train 'a b'");
            assertThat(lookup("#capture-preview").queryTextInputControl().getText())
                    .contains(
                            "ridgeline capture run --ssh npu", "--level 1", "exec -- train 'a b'", "msprof --output=");
            for (String shelf : List.of("#targets-save", "#profiles-save")) {
                clickOn(shelf);
                fill("#sheet-name", "mine");
                clickOn("#sheet-accept");
                settle();
            }

            clickOn("#capture-start");
            answer("Log in", LoopbackSsh.PASSWORD);
            awaitOnScreen(
                    "the job's line is in the log",
                    () -> lookup("#capture-log").queryListView().getItems().contains("training"));
            interact(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
            assertThat(stage.isShowing()).isTrue();
            clickOn("#sheet-cancel");
            clickOn("#capture-stop");

            assertThat(run().session.run.name()).isEqualTo("exp1");
            assertThat(resources.shell.page.get()).isEqualTo(MainPage.RUN);
            assertThat(titles()).contains("Ascend Hardware");
        }
        assertThat(new String(Files.readAllBytes(folder.resolve("workspace/catalog.db")), UTF_8))
                .contains("JOB_SECONDS")
                .doesNotContain(LoopbackSsh.PASSWORD);

        openWindow(Map.of(Preferences.Key.LANGUAGE, "en", Preferences.Key.VIEW, "CAPTURE"));
        interact(() -> lookup("#profiles-saved").<String>queryComboBox().setValue("mine"));
        assertThat(lookup("#setting-command").queryTextInputControl().getText()).isEqualTo("train 'a b'");
        assertThat(lookup("#targets-saved").queryComboBox().getItems()).containsExactly("mine");
        type("#site-cann", folder.toString());
        clickOn("#capture-start");
        assertThat(texts("#capture-notices")).anyMatch(text -> text.startsWith("CANN was not found"));
    }

    @Test
    void everySettingHasItsWords() {
        assertThat(Stream.<Enum<?>[]>of(CaptureSetting.values(), CaptureMethod.values(), CaptureListener.Stage.values())
                        .flatMap(Arrays::stream)
                        .map(WindowText::of))
                .doesNotContain("");
    }

    /** The field may be scrolled out of sight. */
    private void type(String query, String text) {
        interact(() -> lookup(query).queryTextInputControl().setText(text));
    }

    private void answer(String button, String secret) {
        awaitOnScreen(
                "a sheet offers " + button,
                () -> lookup("#sheet-accept").queryAllAs(Button.class).stream()
                        .anyMatch(accept -> accept.getText().equals(button)));
        interact(() -> {
            Optional.ofNullable(secret)
                    .ifPresent(text ->
                            lookup("#sheet-secret").queryTextInputControl().setText(text));
            lookup("#sheet-accept").queryButton().fire();
        });
    }
}
