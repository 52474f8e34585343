package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.capture.doubles.FakeCann;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.shell.MainWindow;
import dev.ridgeline.ui.shell.Preferences;
import dev.ridgeline.ui.shell.RunViewModels;
import dev.ridgeline.ui.theme.Theme;
import dev.ridgeline.ui.tracks.RenderedFrame;
import dev.ridgeline.ui.tracks.TrackLayout;
import dev.ridgeline.ui.widgets.FilePicker;
import dev.ridgeline.ui.widgets.Screenshots;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javafx.geometry.Dimension2D;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.framework.junit5.ApplicationTest;
import org.testfx.util.WaitForAsyncUtils;

/** Drives the real window, on a workspace of its own that holds the shipped sample. */
abstract class WindowCase extends ApplicationTest {
    static final String SAMPLE = "synthetic-ddp";
    private static final int NAMES_WIDTH = 220;
    private static final int RULER_HEIGHT = 36;

    @TempDir
    Path folder;

    WindowResources resources;
    Stage stage;
    Path picked;

    private final FilePicker files = new FilePicker() {
        @Override
        public Optional<Path> folderToOpen() {
            return Optional.ofNullable(picked);
        }

        @Override
        public List<Path> filesToOpen() {
            return folderToOpen().stream().toList();
        }

        @Override
        public Optional<Path> toSave(String suggestedName) {
            return Optional.of(folder.resolve(suggestedName));
        }
    };

    @Override
    public void start(Stage primary) {
        stage = primary;
    }

    /** Closes the window if one is open, and opens it as a new start of the program would. */
    void openWindow(Map<Preferences.Key, String> choices) {
        closeWindow();
        resources = new WindowResources(folder.resolve("workspace"), choices);
        interact(() -> {
            new MainWindow(stage, resources.shell, files, resources.samples, new Dimension2D(1400, 900));
            stage.show();
            stage.requestFocus();
            resources.preferences.saveThrough(resources.background.serialExecutor());
            resources.shell.start(null);
        });
        settle();
    }

    void openOn(Path source, String view) {
        assertThat(commands().run("import", source).status()).isZero();
        openWindow(Map.of(Preferences.Key.VIEW, view, Preferences.Key.LANGUAGE, "en"));
    }

    @AfterEach
    void closeWindow() {
        if (resources != null) {
            String failure = resources.shell.failure.get();
            interact(resources.shell::close);
            interact(() -> Theme.use(false));

            resources.close();
            resources = null;
            assertThat(failure).as("the banner").isEmpty();
        }
    }

    Commands commands() {
        return new Commands(folder.resolve("workspace"));
    }

    RunViewModels run() {
        settle();
        return resources.shell.openRun().getValue().orElseThrow();
    }

    void settle() {
        CompletableFuture<Boolean> settled = new CompletableFuture<>();
        interact(() -> Screenshots.whenSettled(resources.background, () -> settled.complete(true)));
        settled.orTimeout(60, TimeUnit.SECONDS).join();
    }

    RenderedFrame frame() {
        return run().timeline.frame().getValue().orElseThrow();
    }

    Viewport view() {
        return frame().request.view();
    }

    List<String> titles() {
        return frame().tracks.stream()
                .sorted(Comparator.comparing(TrackLayout.Placed::pinned).reversed())
                .map(TrackLayout.Placed::title)
                .toList();
    }

    /** On the name of the first visible track with that title. */
    Point2D nameOf(String title) {
        return pixel(
                -80,
                frame().tracks.stream()
                                .filter(placed -> placed.title().equals(title))
                                .findFirst()
                                .orElseThrow()
                                .top()
                        + 8);
    }

    /** On the topmost, leftmost label that starts so. */
    Point2D labelled(String start) {
        RenderedFrame.Text label = frame().labels().stream()
                .filter(text -> text.text().startsWith(start))
                .min(Comparator.comparingInt(RenderedFrame.Text::top).thenComparingDouble(RenderedFrame.Text::x))
                .orElseThrow();
        return pixel(label.x() + 5, label.top() + 8);
    }

    Point2D pixel(double x, double y) {
        return lookup("#lanes").query().localToScreen(NAMES_WIDTH + x, RULER_HEIGHT + y);
    }

    /** The text of every visible label, link and cell under the nodes that the query finds. */
    List<String> texts(String query) {
        settle();
        return lookup(query)
                .lookup((Node node) -> node instanceof Labeled && node.isVisible())
                .queryAllAs(Labeled.class)
                .stream()
                .map(Labeled::getText)
                .filter(Objects::nonNull)
                .map(WindowCase::withoutPadding)
                .toList();
    }

    /** The first cell of a table that shows the text. */
    Node cell(String table, String text) {
        return lookup(table + " .table-cell")
                .match((Labeled each) ->
                        each.getText() != null && withoutPadding(each.getText()).equals(text))
                .query();
    }

    private static String withoutPadding(String cell) {
        return cell.replaceAll("[\\u2007\\u2008]+$", "");
    }

    /** A button may be scrolled out of sight. */
    void press(String query) {
        settle();
        interact(() -> lookup(query).queryAs(ButtonBase.class).fire());
        settle();
    }

    /** Types without depending on a keyboard layout. */
    void fill(String query, String text) {
        clickOn(query);
        interact(() -> lookup(query).queryTextInputControl().setText(text));
        settle();
    }

    /** The headless toolkit turns no right click into this event. */
    FxRobot menuAt(Node node, Point2D onScreen) {
        Point2D inScene = node.localToScene(node.screenToLocal(onScreen));
        return interact(() -> node.fireEvent(new ContextMenuEvent(
                ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                inScene.getX(),
                inScene.getY(),
                onScreen.getX(),
                onScreen.getY(),
                false,
                null)));
    }

    FxRobot menuOfTrack(String title) {
        return menuAt(lookup("#lanes").query(), nameOf(title));
    }

    FxRobot menuOfRun(String name) {
        Node cell = lookup("#runs .tree-cell")
                .match((Labeled each) -> name.equals(each.getText()) && each.isVisible())
                .query();
        return menuAt(cell, cell.localToScreen(30, 8));
    }

    void hit(KeyCode... keys) {
        push(keys);
        settle();
    }

    /** For what happens while work goes on, when the window never settles. */
    void awaitOnScreen(String what, BooleanSupplier shown) {
        FakeCann.await(what, () -> WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(shown::getAsBoolean)));
    }
}
