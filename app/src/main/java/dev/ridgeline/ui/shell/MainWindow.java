package dev.ridgeline.ui.shell;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.text.Language;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.theme.Theme;
import dev.ridgeline.ui.widgets.FilePicker;
import java.nio.file.Path;
import java.util.List;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.PauseTransition;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.geometry.Dimension2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Puts the shell on a stage, and keeps the stage's size, theme and language as the user left them. */
public final class MainWindow {
    private static final double SHARE_OF_SCREEN = 0.9;
    private static final int MIN_WIDTH = 960;
    private static final int MIN_HEIGHT = 560;
    private static final Duration BETWEEN_LOOKS = Duration.seconds(1.5);
    private static final Duration OPENING = Duration.seconds(2);

    private final Stage stage;
    private final ShellViewModel model;
    private final FilePicker files;
    private final List<Path> samples;
    private ShellView shell;

    /** @param size the scene's; null for the remembered one */
    public MainWindow(
            Stage stage, ShellViewModel model, FilePicker files, List<Path> samples, @Nullable Dimension2D size) {
        this.stage = stage;
        this.model = model;
        this.files = files;
        this.samples = samples;
        Theme.use(model.preferences.get(Preferences.Key.THEME).equals("dark"));
        WindowText.use(Language.of(model.preferences.get(Preferences.Key.LANGUAGE)));
        shell = new ShellView(model, files, samples, this::useLanguage);
        Dimension2D chosen = size != null ? size : rememberedSize();
        Scene scene = new Scene(shell, chosen.getWidth(), chosen.getHeight());
        scene.getStylesheets()
                .add(requireNonNull(MainWindow.class.getResource("/dev/ridgeline/ui/ridgeline.css"))
                        .toExternalForm());
        fillScene(scene);
        stage.setScene(scene);
        stage.setMinWidth(Math.min(MIN_WIDTH, chosen.getWidth()));
        stage.setMinHeight(Math.min(MIN_HEIGHT, chosen.getHeight()));
        keepSizeWhileOpening(scene, chosen);
        watchWorkspace();
        stage.setOnCloseRequest(request -> model.costOfClosing().ifPresent(cost -> {
            request.consume();
            shell.confirmClosing(cost, stage::hide);
        }));
        stage.getIcons().setAll(Logo.of(32), Logo.of(128));
        model.openRun()
                .subscribe(open -> stage.setTitle(
                        open.map(run -> run.session.run.name() + " – Ridgeline").orElse("Ridgeline")));
        if (size == null) {
            stage.setMaximized(Boolean.parseBoolean(model.preferences.get(Preferences.Key.MAXIMIZED)));
            stage.setOnHiding(event -> rememberSize());
        }
    }

    /** Under some window managers, such as openbox, JavaFX loses the size as the window opens, and gets the least one. */
    private void keepSizeWhileOpening(Scene scene, Dimension2D size) {
        Subscription watching = scene.widthProperty().subscribe((before, now) -> {
            if (now.doubleValue() < Math.min(size.getWidth() - 10, MIN_WIDTH + 1) && !stage.isMaximized()) {
                Platform.runLater(() -> {
                    stage.setWidth(size.getWidth() + stage.getWidth() - scene.getWidth());
                    stage.setHeight(size.getHeight() + stage.getHeight() - scene.getHeight());
                    stage.centerOnScreen();
                });
            }
        });
        PauseTransition opening = new PauseTransition(OPENING);
        opening.setOnFinished(event -> watching.unsubscribe());
        stage.addEventHandler(WindowEvent.WINDOW_SHOWN, shown -> opening.play());
    }

    /** Clearing the scene costs a frame far less than painting a background does. */
    private void fillScene(Scene scene) {
        scene.setFill(Palette.BACKGROUND.paint());
        Theme.onChange(shell, () -> scene.setFill(Palette.BACKGROUND.paint()));
    }

    private void watchWorkspace() {
        Timeline looks = new Timeline(new KeyFrame(BETWEEN_LOOKS, tick -> model.watch.look()));
        looks.setCycleCount(Animation.INDEFINITE);
        stage.showingProperty().subscribe(isShowing -> {
            if (isShowing) {
                looks.play();
            } else {
                looks.stop();
            }
        });
    }

    private Dimension2D rememberedSize() {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        int width = model.preferences.number(Preferences.Key.WIDTH);
        int height = model.preferences.number(Preferences.Key.HEIGHT);
        return width == 0 || height == 0
                ? new Dimension2D(screen.getWidth() * SHARE_OF_SCREEN, screen.getHeight() * SHARE_OF_SCREEN)
                : new Dimension2D(Math.min(width, screen.getWidth()), Math.min(height, screen.getHeight()));
    }

    private void rememberSize() {
        model.preferences.put(Preferences.Key.MAXIMIZED, stage.isMaximized());
        if (!stage.isMaximized()) {
            model.preferences.put(Preferences.Key.WIDTH, (int) stage.getScene().getWidth());
            model.preferences.put(Preferences.Key.HEIGHT, (int) stage.getScene().getHeight());
        }
    }

    private void useLanguage(Language language) {
        model.preferences.put(Preferences.Key.LANGUAGE, language.code());
        WindowText.use(language);
        shell.dispose();
        model.reopen();
        shell = new ShellView(model, files, samples, this::useLanguage);
        stage.getScene().setRoot(shell);
        fillScene(stage.getScene());
    }
}
