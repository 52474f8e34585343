package dev.ridgeline.ui.timeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.shell.ShellView;
import dev.ridgeline.ui.shell.ShellViewModel;
import dev.ridgeline.ui.support.Background;
import dev.ridgeline.ui.support.Screenshots;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.geometry.Point2D;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.WaitForAsyncUtils;

/** Drives the real window on the shipped sample. */
class TimelineWindowTest extends ApplicationTest {
    @TempDir
    static Path folder;

    private Workspace workspace;
    private Background background;
    private ShellViewModel shell;

    @BeforeAll
    static void importTwoRuns() throws IOException {
        DdpJob.shipped().withRanks(2).withSteps(1).writeTo(folder.resolve("short"));
        new Commands(folder.resolve("workspace")).run("import", Commands.SAMPLE, folder.resolve("short"));
    }

    @Override
    public void start(Stage stage) {
        workspace = new Workspace(folder.resolve("workspace"));
        background = Background.forWindow();
        shell = new ShellViewModel(workspace, background);
        stage.setScene(new Scene(new ShellView(shell), 1400, 800));
        stage.show();
        shell.start("synthetic-ddp");
    }

    @Override
    public void stop() {
        background.close();
        workspace.close();
    }

    @Test
    void everyRankHasOurLanesAndTheVerdictComesFirst() {
        assertThat(frame().tracks())
                .map(placed -> placed.track().title)
                .containsSubsequence("rank 0", "Phases", "Buckets", "Suggested", "Ascend Hardware", "rank 1", "Phases");
        assertThat(lookup("#verdict").queryAs(Label.class).getText()).contains("A better split exists");
    }

    @Test
    void zoomingKeepsTheTimeUnderThePointerAndPanningMovesIt() {
        Viewport whole = frame().view();
        clickOn(pixel(300, 40));

        type(KeyCode.W, 3);
        Viewport zoomed = frame().view();
        type(KeyCode.D);
        Viewport panned = frame().view();
        push(KeyCode.CONTROL, KeyCode.DIGIT0);

        assertThat(zoomed.durationNs()).isLessThan(whole.durationNs() / 2);
        assertThat(zoomed.pixelOf(whole.timeAt(300))).isCloseTo(300, within(3.0));
        assertThat(panned.startNs()).isGreaterThan(zoomed.startNs());
        assertThat(frame().view()).isEqualTo(whole);
    }

    @Test
    void selectingAPhaseShowsTheFiguresOfTheAnalysis() {
        long spanNs = DdpJob.shipped().answers().stepsOf(0).get(0).backwardSpanNs();

        clickLabel("backward");

        assertThat(detailTexts())
                .contains("backward", "10")
                .anyMatch(text -> text.contains(String.format(Locale.ROOT, "%,d ns", spanNs)));
    }

    @Test
    void aVendorLaneOpensAndItsSlicesShowTheirArguments() {
        TrackLayout.Placed group = frame().tracks().stream()
                .filter(placed -> placed.track().title.equals("HCCL"))
                .findFirst()
                .orElseThrow();
        clickOn(pixel(-100, group.top() + 8));

        clickLabel("hcom_all");

        assertThat(detailTexts()).contains("Collective", "Transit", "data_type", "FP32");
    }

    @Test
    void choosingAnotherRunShowsIt() {
        frame();

        clickOn("short");

        assertThat(frame().tracks())
                .map(placed -> placed.track().title)
                .filteredOn(title -> title.startsWith("rank"))
                .containsExactly("rank 0", "rank 1");
        assertThat(shell.title().getValue()).startsWith("short");
    }

    private void clickLabel(String start) {
        Frame.Text label = frame().labels().stream()
                .filter(text -> text.text().startsWith(start))
                .findFirst()
                .orElseThrow();
        clickOn(pixel(label.x() + 5, label.top() + 8));
    }

    private List<String> detailTexts() {
        frame();
        return lookup("#details .label").queryAllAs(Label.class).stream()
                .map(Label::getText)
                .toList();
    }

    private Point2D pixel(int x, int y) {
        return lookup("#lanes").query().localToScreen(Overlay.NAMES_WIDTH + x, Overlay.RULER_HEIGHT + y);
    }

    /** The frame on show once nothing is pending. */
    private Frame frame() {
        CompletableFuture<Frame> settled = new CompletableFuture<>();
        interact(() -> Screenshots.whenSettled(
                lookup("#lanes").query().getScene(),
                background,
                image -> settled.complete(shell.timeline().frame().getValue().orElseThrow())));
        return WaitForAsyncUtils.waitFor(settled.orTimeout(60, TimeUnit.SECONDS));
    }
}
