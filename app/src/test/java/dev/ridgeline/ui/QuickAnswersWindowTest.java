package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Commands;
import dev.ridgeline.text.Language;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.shell.Preferences;
import dev.ridgeline.ui.shell.RunViewKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.testfx.util.WaitForAsyncUtils;

/** The short ways to an answer, and to a colleague. */
@Tag("slow")
class QuickAnswersWindowTest extends WindowCase {
    private static final Path VERL = Commands.SAMPLE.resolveSibling("synthetic-verl");
    private static final Path RERUN = Commands.HOME.resolve("samples/rerun");

    @Test
    void aRunIsLedByWhatItHoldsAndTheViewsThatItCannotFillSayWhy() {
        commands().run("import", RERUN.resolve("cpu-checkpoint-before"));
        openOn(Commands.SAMPLE, "OVERVIEW");
        clickOn("#view-fusion");
        find("checkpoint-bef");

        assertThat(resources.shell.view.get()).isEqualTo(RunViewKind.OVERVIEW);
        assertThat(texts("#figures")).contains("Memory peak").doesNotContain("Exposed communication");
        assertThat(lookup("#fusion-gain").query().isVisible()).isFalse();
        assertThat(texts("#overview")).noneMatch(text -> text.contains("No gradient communication"));
        press("#fold-unknown");
        assertThat(texts("#overview")).anyMatch(text -> text.contains("No gradient communication"));
        assertThat(lookup(".view-tab").queryAllAs(ToggleButton.class))
                .filteredOn(tab -> tab.getPseudoClassStates().toString().contains("lacking"))
                .extracting(ToggleButton::getText)
                .containsExactlyInAnyOrder("Roles", "Ranks", "Communication", "Fusion");
        assertThat(lookup("#view-ranks")
                        .queryAs(ToggleButton.class)
                        .getTooltip()
                        .getText())
                .contains("has one rank");
        clickOn("#figure-memory");
        assertThat(texts("#memory-answer")).singleElement().asString().startsWith("The peak is");
    }

    @Test
    void aFindingFramesTheWaitOnBothRanksAndALinkBringsAnotherWindowThere() throws IOException {
        openOn(VERL, "OVERVIEW");
        assertThat(lookup("#panel").tryQuery()).isEmpty();
        press("#show-straggler");

        SelectedItem late = run().session.focus().getValue().orElseThrow();
        long firstNs = late.arrows().stream()
                .filter(arrow -> arrow.to().equals(late.position()))
                .mapToLong(arrow -> arrow.from().span().startNs())
                .min()
                .orElseThrow();
        Viewport framed = view();
        assertThat(framed.startNs()).isLessThan(firstNs);
        assertThat(framed.endNs()).isGreaterThan(late.position().span().endNs());
        assertThat(titles().get(0)).matches("rank [013] · .*");
        assertThat(lookup("#lane-filter").queryTextInputControl().getText()).isEqualTo("rank 2");
        assertThat(lookup("#panel").tryQuery()).isPresent();

        press("#menu-link");
        String link = WaitForAsyncUtils.waitFor(
                WaitForAsyncUtils.asyncFx(() -> Clipboard.getSystemClipboard().getString()));
        openWindow(Map.of(Preferences.Key.VIEW, "OVERVIEW", Preferences.Key.LANGUAGE, "en"));
        find(link);
        assertThat(view().startNs()).isEqualTo(framed.startNs());
        assertThat(view().durationNs()).isEqualTo(framed.durationNs());
        assertThat(run().session.focus().getValue().orElseThrow().slice()).isEqualTo(late.slice());
        hit(KeyCode.ESCAPE);
        assertThat(lookup("#panel").tryQuery()).isEmpty();

        hit(KeyCode.K);
        find("make a report");
        fill("#report-notes", "Rank 2 again");
        interact(() -> lookup("#report-language").<Language>queryComboBox().setValue(Language.ZH));
        press("#sheet-accept");
        assertThat(Files.readString(folder.resolve("synthetic-verl.html")))
                .contains("Rank 2 again", "Marker 1", "备注与标记");
        find("pack the run");
        assertThat(new Commands(folder.resolve("other"))
                        .run("report", folder.resolve("synthetic-verl.ridgeline"))
                        .out())
                .contains("Rank 2 again", "Marker 1");
    }

    @Test
    void runsOfTheCommandLineAppearAndCompareStartsOnTheSameJob() {
        openOn(RERUN.resolve("cpu-ddp-before"), "OVERVIEW");
        commands().run("import", RERUN.resolve("cpu-ddp-after"));
        commands().run("import", Commands.SAMPLE);
        awaitOnScreen("the runs are listed", () -> resources.shell.runs.size() == 3);

        find("what changed");
        assertThat(texts("#compare-answer"))
                .anyMatch(text -> text.startsWith("From cpu-ddp-before (A) to cpu-ddp-after (B)"))
                .anyMatch(text -> text.matches(".*: 40\\d ms → 35\\d ms.* faster"));
        fill("#runs-filter", "SYNTH");
        assertThat(texts("#runs")).contains(SAMPLE).doesNotContain("cpu-ddp-after");
        hit(KeyCode.ENTER);
        assertThat(texts("#compare")).anyMatch(text -> text.startsWith("No other run looks like the same job"));
        hit(KeyCode.SHORTCUT, KeyCode.B);
        assertThat(lookup("#sidebar").tryQuery()).isEmpty();

        commands().run("remove", SAMPLE);
        awaitOnScreen(
                "the run is closed", () -> resources.shell.openRun().getValue().isEmpty());
    }

    @Test
    void aTableNeverScrollsSidewaysUnaskedAndKeepsTheChoiceOfColumns() {
        openOn(Commands.SAMPLE, "OVERVIEW");
        press("#fold-steps");
        interact(() -> stage.setWidth(960));
        settle();
        TableView<?> table = lookup("#steps").queryTableView();
        assertThat(table.getVisibleLeafColumns().stream()
                        .mapToDouble(TableColumn::getWidth)
                        .sum())
                .isLessThan(table.getWidth());
        assertThat(lookup("#steps-columns").queryAs(MenuButton.class).getText())
                .isEqualTo("+"
                        + (table.getColumns().size()
                                - table.getVisibleLeafColumns().size()));
        assertThat(table.getColumns())
                .allMatch(column -> column.getGraphic().getAccessibleHelp().endsWith("."));

        interact(() -> lookup("#steps-columns").queryAs(MenuButton.class).getItems().stream()
                .filter(item -> "Computing".equals(item.getText()))
                .forEach(item -> {
                    ((CheckMenuItem) item).setSelected(false);
                    item.fire();
                }));
        openWindow(Map.of(Preferences.Key.LANGUAGE, "en"));
        press("#fold-steps");
        assertThat(lookup("#steps").queryTableView().getVisibleLeafColumns())
                .extracting(TableColumn::getId)
                .contains("free_ns")
                .doesNotContain("computing_ns");
    }

    @Test
    void theKeyboardReachesAChartsMarksAndTheLanes() {
        openOn(Commands.SAMPLE, "OVERVIEW");
        interact(() -> lookup("#step-chart").query().requestFocus());
        type(KeyCode.RIGHT, 2);
        hit(KeyCode.ENTER);
        assertThat(resources.shell.view.get()).isEqualTo(RunViewKind.TIMELINE);

        hit(KeyCode.SHIFT, KeyCode.DOWN);
        hit(KeyCode.SHIFT, KeyCode.DOWN);
        hit(KeyCode.ENTER);
        assertThat(run().session.focus().getValue().orElseThrow().position().track())
                .endsWith(TrackKeys.PHASES);
    }

    @Test
    void theFilterFindsMemoryInEitherLanguageAndNoCounterThatStaysAtZero() {
        openOn(Commands.realCapture("alexnet-ddp-text"), "TIMELINE");
        for (String word : List.of("memory", "内存")) {
            fill("#lane-filter", word);
            assertThat(titles())
                    .contains("Counters")
                    .anyMatch(title -> title.contains("HBM") || title.contains("reserved"))
                    .noneMatch(title -> title.contains("Stream"));
        }
        fill("#lane-filter", "DDR");
        assertThat(titles()).noneMatch(title -> title.contains("DDR"));
    }

    private void find(String words) {
        settle();
        hit(KeyCode.SHORTCUT, KeyCode.P);
        interact(() -> lookup("#find-prompt").queryTextInputControl().setText(words));
        hit(KeyCode.ENTER);
    }
}
