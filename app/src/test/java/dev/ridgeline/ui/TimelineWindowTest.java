package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.text.Units;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.run.SelectionDetails;
import dev.ridgeline.ui.shell.Preferences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;

class TimelineWindowTest extends WindowCase {
    @Test
    void zoomsAboutThePointerPansAndGoesBack() {
        openOn(Commands.SAMPLE, "TIMELINE");
        assertThat(titles())
                .containsSubsequence("rank 0", "Phases", "Buckets", "Suggested", "Ascend Hardware", "rank 1", "Phases");
        Viewport whole = view();

        moveTo(pixel(300, 40)).type(KeyCode.W, 3);
        Viewport zoomed = view();
        assertThat(zoomed.durationNs()).isLessThan(whole.durationNs() / 2);
        assertThat(zoomed.pixelOf(whole.timeAt(300))).isCloseTo(300, within(3.0));

        hit(KeyCode.D);
        assertThat(zoomed.pixelOf(view().startNs())).isCloseTo(80, within(1.0));
        Viewport panned = view();
        press(KeyCode.CONTROL).drag(pixel(500, 40)).dropTo(pixel(400, 40)).release(KeyCode.CONTROL);
        assertThat(panned.pixelOf(view().startNs())).isCloseTo(100, within(5.0));

        Viewport dragged = view();
        hit(KeyCode.CONTROL, KeyCode.DIGIT0);
        assertThat(view()).isEqualTo(whole);
        hit(KeyCode.BACK_SPACE);
        assertThat(view()).isEqualTo(dragged);

        drag("#strip-handle").dropBy(150, 0);
        assertThat(whole.pixelOf(view().startNs()) - whole.pixelOf(dragged.startNs()))
                .isCloseTo(150, within(5.0));
    }

    @Test
    void aPhaseShowsTheGeneratorsFigureAndItsNeighboursAreAKeyAway() {
        openOn(Commands.SAMPLE, "TIMELINE");
        long spanNs = DdpJob.shipped().answers().stepsOf(0).get(0).backwardSpanNs();

        moveTo(labelled("backward"));
        assertThat(texts("#lanes")).containsExactly("backward  " + Units.duration(spanNs));
        clickOn(labelled("backward"));
        assertThat(texts("#details")).contains("backward", "10", TextFitting.exactly(spanNs));

        hit(KeyCode.PERIOD);
        assertThat(texts("#details")).contains("optimizer");
        hit(KeyCode.COMMA);
        hit(KeyCode.F);
        assertThat(view().durationNs()).isBetween(spanNs, 2 * spanNs);
        hit(KeyCode.M);
        assertThat(texts("#selection-summary"))
                .singleElement()
                .asString()
                .startsWith(Units.duration(spanNs) + " selected");
    }

    @Test
    void linksLeadFromAKernelToItsLaunchItsOpAndTheForwardOp() {
        openOn(Commands.SAMPLE, "TIMELINE");
        hit(KeyCode.CONTROL, KeyCode.F);
        fill("#search", "aclnnConvolutionBackward_");
        hit(KeyCode.ENTER);
        hit(KeyCode.ESCAPE);
        assertThat(kind()).isEqualTo("Kernel");
        assertThat(texts("#details")).contains("Operator type", "Input shapes", "Host op", "Launch", "Forward op");
        SelectedItem kernel = focus();
        assertThat(kernel.arrows()).hasSize(3);

        hit(KeyCode.OPEN_BRACKET);
        assertThat(kind()).isEqualTo("Launch");
        hit(KeyCode.OPEN_BRACKET);
        assertThat(kind()).isEqualTo("Host op");
        assertThat(frame().tracks)
                .map(placed -> placed.track().key())
                .contains(focus().position().track());
        hit(KeyCode.CLOSE_BRACKET);
        hit(KeyCode.CLOSE_BRACKET);
        assertThat(focus().slice()).isEqualTo(kernel.slice());

        hit(KeyCode.B);
        assertThat(focus().details().title()).contains("conv");
        assertThat(focus().position().span().endNs())
                .isLessThan(kernel.position().span().startNs());
        SelectionDetails.Related backward = focus().details().related().get(0);
        clickOn(lookup("#details .hyperlink").nth(0).<Node>query());
        assertThat(backward.relation()).isEqualTo("Backward node");
        assertThat(focus().slice()).isEqualTo(backward.slice());
    }

    @Test
    void aDraggedRangeIsTotalledCopiedSavedAndZoomedTo() throws IOException {
        openOn(Commands.SAMPLE, "TIMELINE");
        clickOn(nameOf("HCCL"));
        double y = lookup("#lanes").query().screenToLocal(nameOf("HCCL")).getY() - 36 + 20;

        drag(pixel(1, y)).dropTo(pixel(view().width() - 2, y + 2));

        long collectives = commands()
                .json("backward", SAMPLE, "--by", "bucket", "--rank", 0)
                .rows()
                .size();
        long totalNs = commands().json("backward", SAMPLE, "--by", "bucket", "--rank", 0).column("duration_ns").stream()
                .mapToLong(Long::parseLong)
                .sum();
        assertThat(texts("#selection-summary"))
                .singleElement()
                .asString()
                .contains(collectives + " slices", "covered " + Units.duration(totalNs));
        clickOn("#selection-tools #table-copy");
        clickOn("#selection-tools #table-save");
        settle();
        interact(() -> assertThat(Clipboard.getSystemClipboard().getString())
                .startsWith("name\tcount\ttotal_ns\tself_ns\tmean_ns\tmax_ns\nhcom_"));
        assertThat(Files.readAllLines(folder.resolve("selection.csv"))).hasSize(1 + (int) collectives);

        drag(pixel(200, 32)).dropTo(pixel(300, 34));
        assertThat(run().session.range.get().orElseThrow().tracks())
                .as("our lanes stand for the rank")
                .anyMatch(key -> key.endsWith("CANN"));
        Viewport before = view();
        hit(KeyCode.SHIFT, KeyCode.Z);
        assertThat(before.pixelOf(view().startNs())).isCloseTo(200, within(2.0));
        assertThat(before.pixelOf(view().endNs())).isCloseTo(300, within(2.0));
    }

    @Test
    void aSearchCountsDimsStepsAndRefusesABadExpression() {
        openOn(Commands.SAMPLE, "TIMELINE");
        clickOn(nameOf("Python"));
        Point2D step = lookup("#lanes").query().screenToLocal(labelled("ProfilerStep"));
        int at = (int) (step.getY() - 36) * frame().raster.width + (int) step.getX() - 220;
        int plain = frame().raster.pixels[at];

        fill("#search", "HCOM_ALLREDUCE");
        int collectives =
                commands().json("backward", SAMPLE, "--by", "bucket").rows().size();
        assertThat(texts("#search-status")).containsExactly(collectives + " found");
        assertThat(frame().raster.pixels[at] & 0xFF00).isGreaterThan(plain & 0xFF00);
        hit(KeyCode.ENTER);
        hit(KeyCode.ENTER);
        assertThat(texts("#search-status")).containsExactly("2 of " + collectives);
        hit(KeyCode.SHIFT, KeyCode.ENTER);
        hit(KeyCode.SHIFT, KeyCode.ENTER);
        assertThat(texts("#search-status")).containsExactly(collectives + " of " + collectives);

        clickOn("#search-expression");
        fill("#search", "^ProfilerStep#1[01]$");
        assertThat(texts("#search-status")).containsExactly("8 found");
        fill("#search", "nothing");
        fill("#search", "nothing(");
        assertThat(texts("#matches")).anyMatch(text -> text.contains("not a regular expression"));
    }

    @Test
    void markersAndTheLayoutComeBackWhenTheWindowIsOpenedAgain() {
        openOn(Commands.SAMPLE, "TIMELINE");
        long markedNs = view().timeAt(400);
        moveTo(pixel(400, 40));
        hit(KeyCode.K);
        clickOn("#markers-rename");
        fill("#sheet-name", "慢 '); --");
        hit(KeyCode.ENTER);
        menuOfTrack("Buckets").clickOn("#track-pin");
        menuOfTrack("Suggested").clickOn("#track-hideEverywhere");
        drag(nameOf("CANN")).dropTo(nameOf("Phases"));
        clickOn(nameOf("rank 1"));
        List<String> arranged = titles();
        assertThat(arranged)
                .startsWith("rank 0 · Buckets", "rank 0", "CANN", "Phases")
                .containsSequence("rank 1", "rank 2")
                .doesNotContain("Suggested");
        clickOn("#layouts").clickOn("#layout-saveAs");
        fill("#sheet-name", "mine");
        hit(KeyCode.ENTER);

        openWindow(Map.of(Preferences.Key.VIEW, "TIMELINE", Preferences.Key.LANGUAGE, "en"));

        hit(KeyCode.Q);
        assertThat(titles()).isEqualTo(arranged);
        clickOn("#tab-markers");
        assertThat(texts("#markers")).contains("慢 '); --", TextFitting.exactly(markedNs));
        clickOn("#layouts").clickOn("#layout-reset");
        assertThat(titles()).startsWith("rank 0", "Phases", "Buckets", "Suggested");
        clickOn("#layouts").clickOn("mine");
        assertThat(titles()).isEqualTo(arranged);
        fill("#lane-filter", "rank 2, stream");
        assertThat(titles())
                .startsWith("rank 0 · Buckets", "rank 2", "Ascend Hardware")
                .doesNotContain("rank 3", "Python");
    }

    @Test
    void theViewIsSavedAndExportedAndTheJavaFxThreadTouchesNoFile() throws IOException {
        Path recorded = folder.resolve("events.jfr");
        try (Recording recording = new Recording()) {
            Stream.of("jdk.FileRead", "jdk.FileWrite")
                    .forEach(event -> recording.enable(event).withoutThreshold());
            recording.start();
            openOn(Commands.SAMPLE, "TIMELINE");
            clickOn(labelled("backward"));
            hit(KeyCode.M);
            clickOn("#menu-picture");
            hit(KeyCode.CONTROL, KeyCode.E);
            clickOn("#sheet-accept");
            hit(KeyCode.CONTROL, KeyCode.DIGIT3);
            recording.dump(recorded);
        }

        assertThat(ImageIO.read(folder.resolve(SAMPLE + "-timeline.png").toFile())
                        .getWidth())
                .isGreaterThan(1000);
        assertThat(Files.readString(folder.resolve(SAMPLE + ".json")))
                .contains("aclnnConvolutionBackward", "\"Python\"")
                .doesNotContain("ProfilerStep#13");
        assertThat(RecordingFile.readAllEvents(recorded).stream()
                        .filter(event -> String.valueOf(event.getString("path")).startsWith(folder.toString()))
                        .map(event -> event.getThread().getJavaName())
                        .distinct())
                .contains("ridgeline-view")
                .doesNotContain("JavaFX Application Thread");
    }

    private SelectedItem focus() {
        return run().session.focus().getValue().orElseThrow();
    }

    private String kind() {
        List<String> texts = texts("#details");
        return texts.get(texts.indexOf("Kind") + 1);
    }
}
