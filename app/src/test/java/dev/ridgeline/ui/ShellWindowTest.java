package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.shell.Preferences;
import dev.ridgeline.ui.shell.RunViewKind;
import dev.ridgeline.ui.theme.Theme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ShellWindowTest extends WindowCase {
    @Test
    void theWelcomeLeadsToASampleWhoseOverviewLeadsToTheTimeline() {
        openWindow(Map.of(Preferences.Key.LANGUAGE, "en"));
        assertThat(texts("#welcome")).contains("synthetic-ddp", "cpu-ddp-before");

        clickOn(SAMPLE);

        assertThat(texts("#fusion-gain"))
                .anyMatch(text -> text.contains("For PyTorch DDP, paste this"))
                .contains(commands()
                        .json("fusion", SAMPLE, "--target", "ddp")
                        .json()
                        .get("setting")
                        .asText());
        press("#fold-coverage");
        press("#fold-steps");
        assertThat(texts("#overview")).contains("Synthetic", "Every analysis has what it needs.");
        JsonNode row = commands()
                .json("steps", SAMPLE, "--rank", 0, "--step", 12)
                .rows()
                .get(0);
        interact(() -> lookup("#overview")
                .lookup(".scroll-pane")
                .queryAs(ScrollPane.class)
                .setVvalue(1));
        settle();
        doubleClickOn(cell("#steps", row.get("step").asText()));
        assertThat(view().durationNs())
                .isBetween(row.get("stage_ns").asLong(), 2 * row.get("stage_ns").asLong());
        assertThat(resources.shell.view.get()).isEqualTo(RunViewKind.TIMELINE);
        clickOn("#view-gradients");
        assertThat(texts("#chosen-step")).singleElement().asString().endsWith("rank 0 · step 12");
    }

    @Test
    void theGradientsViewNamesItsRatioAndItsBucketsLeadToTheTimeline() {
        openOn(Commands.SAMPLE, "GRADIENTS");
        Node chart = lookup("#backward-chart").query();

        clickOn(chart.localToScreen(100, 120));

        JsonNode step = commands()
                .json("backward", SAMPLE, "--rank", 0, "--step", 10)
                .rows()
                .get(0);
        assertThat(texts("#overlap"))
                .singleElement()
                .asString()
                .contains(
                        TextFitting.percent(
                                step.get("hidden_ns").asLong(),
                                step.get("gradient_comm_ns").asLong()),
                        "beside backward kernels");
        JsonNode bucket = commands()
                .json("backward", SAMPLE, "--by", "bucket", "--rank", 0, "--step", 10)
                .rows()
                .get(1);
        doubleClickOn(bucket.get("name").asText());
        settle();
        assertThat(texts("#details"))
                .contains("Bucket 1", TextFitting.exactly(bucket.get("start_ns").asLong()));
        assertThat(view().durationNs()).isLessThan(2 * bucket.get("duration_ns").asLong());
    }

    @Test
    void aBatchOpensWhatItCanAndSaysWhyNotTheRest() throws IOException {
        picked = folder.resolve("job");
        DdpJob.shipped().withRanks(3).withSteps(1).writeTo(picked);
        try (Stream<Path> files = Files.walk(picked)) {
            List<Path> traces = files.filter(file -> file.endsWith("trace_view.json"))
                    .sorted()
                    .toList();
            Files.writeString(traces.get(1), "[{\"ph");
            Files.write(traces.get(2), Arrays.copyOf(Files.readAllBytes(traces.get(2)), 50_001));
        }
        openWindow(Map.of(Preferences.Key.LANGUAGE, "en", Preferences.Key.VIEW, "TIMELINE"));

        clickOn("#runs-import");

        assertThat(titles()).contains("rank 0", "rank 2").doesNotContain("rank 1");
        hit(KeyCode.Q);
        clickOn("#tab-notes");
        assertThat(texts("#notes")).anyMatch(text -> text.contains("cut short at byte 50001"));
        clickOn("Not imported. Why?");
        assertThat(lookup("#sheet .text-area").queryTextInputControl().getText())
                .contains("trace_view.json", "no readable trace event");
        clickOn("#sheet-close");

        picked = Files.createDirectory(folder.resolve("nothing"));
        clickOn("#runs-import");
        assertThat(texts(".notification-bar")).anyMatch(text -> text.contains("holds no profile"));
        interact(() -> resources.shell.failure.set(""));
    }

    @Test
    void runsAreSwitchedRenamedAndRemoved() throws IOException {
        DdpJob.shipped().withRanks(2).withSteps(1).writeTo(folder.resolve("short"));
        commands().run("import", folder.resolve("short"));
        openOn(Commands.SAMPLE, "TIMELINE");

        clickOn("short");
        assertThat(titles()).filteredOn(title -> title.startsWith("rank")).containsExactly("rank 0", "rank 1");
        menuOfRun("short").clickOn("#runs-rename");
        fill("#sheet-name", "短");
        hit(KeyCode.ENTER);
        assertThat(stage.getTitle()).startsWith("短");
        assertThat(commands().json("list").column("name")).containsExactlyInAnyOrder("短", SAMPLE);

        menuOfRun("短").clickOn("#runs-remove").clickOn("#sheet-accept");
        assertThat(texts("#welcome")).contains("Recent runs").doesNotContain("短");
        assertThat(commands().json("list").column("name")).containsExactly(SAMPLE);
    }

    @Test
    void themeLanguageAndViewChangeAtOnceAndAreRemembered() {
        openOn(Commands.SAMPLE, "OVERVIEW");
        clickOn("#view-timeline").moveTo(pixel(300, 40)).type(KeyCode.W, 2);
        Viewport zoomed = view();
        hit(KeyCode.F1);
        assertThat(texts("#sheet")).contains("Undo a zoom", "Backspace");
        hit(KeyCode.ESCAPE);

        clickOn("View").clickOn("Dark theme");
        assertThat(frame().raster.pixels[0] & 0xFF).isLessThan(0x40);
        clickOn("View").clickOn("简体中文");
        assertThat(titles()).contains("阶段");
        assertThat(view().durationNs()).isEqualTo(zoomed.durationNs());

        openWindow(Map.of());
        assertThat(titles()).contains("阶段");
        assertThat(Theme.isDark()).isTrue();
        assertThat(resources.shell.view.get()).isEqualTo(RunViewKind.TIMELINE);
    }
}
