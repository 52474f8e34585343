package dev.ridgeline.ui.shell;

import atlantafx.base.theme.Styles;
import dev.ridgeline.bridge.ShippedSamples;
import dev.ridgeline.text.Language;
import dev.ridgeline.ui.capture.CaptureView;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.imports.ImportsView;
import dev.ridgeline.ui.live.LiveView;
import dev.ridgeline.ui.ops.OperatorsView;
import dev.ridgeline.ui.widgets.ColumnChoices;
import dev.ridgeline.ui.widgets.Dialogs;
import dev.ridgeline.ui.widgets.FilePicker;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.controlsfx.control.NotificationPane;
import org.controlsfx.control.StatusBar;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The whole window, in one language. */
final class ShellView extends StackPane {
    private static final double SIDEBAR_WIDTH = 210;

    private final ShellViewModel model;
    private final WindowServices services;
    private final List<Path> samples;
    private final RunTree tree;
    private final BorderPane main = new BorderPane();
    private final StackPane pages = new StackPane(main);
    private final Map<MainPage, Node> made = new EnumMap<>(Map.of(MainPage.RUN, main));
    private final NotificationPane banner = new NotificationPane(pages);
    private final HBox tasks = Widgets.row(14);
    private final ObjectProperty<Optional<RunView>> run = new SimpleObjectProperty<>(Optional.empty());
    private final Subscription subscriptions;
    private final MainMenuBar menus;
    private final SplitPane split = new SplitPane(banner);
    private final Node sidebar;

    ShellView(ShellViewModel model, FilePicker files, List<Path> samples, Consumer<Language> useLanguage) {
        this.model = model;
        this.samples = samples;
        this.services = new WindowServices(
                model.background,
                new Dialogs(),
                files,
                model.status::set,
                new ColumnChoices(
                        model.preferences.get(Preferences.Key.COLUMNS),
                        chosen -> model.preferences.put(Preferences.Key.COLUMNS, chosen)));
        this.tree = new RunTree(model, services.dialogs());
        main.setMinWidth(0);
        pages.setMinSize(0, 0);
        banner.setGraphic(new FontIcon(Feather.ALERT_CIRCLE));
        banner.setShowFromTop(false);
        banner.setOnHidden(event -> model.failure.set(""));
        menus = new MainMenuBar(model, run, services, tree, samples, useLanguage, this::find);
        sidebar = sidebar();
        split.widthProperty().subscribe((before, now) -> {
            if (before.doubleValue() == 0) {
                split.setDividerPositions(SIDEBAR_WIDTH / now.doubleValue());
            }
        });
        getChildren().addAll(new BorderPane(split, menus, null, statusBar(), null), services.dialogs());
        setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
            }
        });
        setOnDragDropped(event -> {
            model.importPaths(
                    event.getDragboard().getFiles().stream().map(File::toPath).toList());
            event.setDropCompleted(true);
        });
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE && banner.isShowing()) {
                banner.hide();
            } else if (isFree(event)
                    && model.page.get() == MainPage.RUN
                    && run.get().filter(shown -> shown.handle(event)).isPresent()) {
                event.consume();
            }
        });
        addEventHandler(KeyEvent.KEY_TYPED, event -> {
            if (isFree(event) && Set.of("?", "？").contains(event.getCharacter())) {
                KeyHelpDialog.show(services.dialogs());
            }
        });
        subscriptions = Subscription.combine(
                model.openRun().subscribe(this::show),
                model.previews.shown.subscribe(preview -> showMain()),
                model.listing.listed.subscribe(listed -> showMain()),
                model.runs.subscribe(tree::update),
                model.runs.subscribe(this::showMain),
                model.view.subscribe(view -> run.get().ifPresent(shown -> shown.show(view))),
                model.page.subscribe(this::showPage),
                model.showsSidebar.subscribe(this::showSidebar),
                model.capture
                        .prompts
                        .question()
                        .subscribe(question -> question.ifPresent(asked -> asked.putOn(services.dialogs()))),
                model.failure.subscribe(this::showFailure),
                model.background.tasks.subscribe(this::showTasks));
        showTasks();
    }

    /** The view model outlives it. */
    void dispose() {
        subscriptions.unsubscribe();
    }

    void confirmClosing(String cost, Runnable close) {
        services.dialogs().confirm(WindowText.get("closing.title"), cost, "closing.anyway", close);
    }

    private void find() {
        CommandFinder.show(model, services.dialogs(), menus, pages);
    }

    private void showSidebar(boolean isShown) {
        split.getItems().remove(sidebar);
        if (isShown) {
            split.getItems().add(0, sidebar);
            split.setDividerPositions(SIDEBAR_WIDTH / Math.max(SIDEBAR_WIDTH, split.getWidth()));
        }
    }

    private void showPage(MainPage page) {
        made.computeIfAbsent(page, unseen -> {
            Node node = switch (page) {
                case RUN -> main;
                case OPERATORS -> new OperatorsView(model.operators, model.runs, ShippedSamples.opResults(), services);
                case CAPTURE -> new CaptureView(model.capture, services);
                case LIVE -> new LiveView(model.live, model.runs, services);
            };
            pages.getChildren().add(node);
            return node;
        });
        made.forEach((each, node) -> node.setVisible(each == page));
    }

    private Node buttonOf(MainPage page) {
        ToggleButton button = new ToggleButton(WindowText.of(page), page.icon());
        button.setId("page-" + page.name().toLowerCase(Locale.ROOT));
        button.getStyleClass().setAll("page-tab");
        button.setMaxWidth(Double.MAX_VALUE);
        model.page.subscribe(shown -> button.setSelected(shown == page));
        button.setOnAction(event -> model.page.set(button.isSelected() ? page : MainPage.RUN));
        return button;
    }

    private boolean isFree(KeyEvent event) {
        return !(event.getTarget() instanceof TextInputControl)
                && !services.dialogs().isDisplay();
    }

    private void show(Optional<RunViewModels> open) {
        run.set(open.map(shown -> new RunView(model, shown, services, this::find)));
        showMain();
        run.get().ifPresent(shown -> shown.show(model.view.get()));
        tree.update();
    }

    private void showMain() {
        Optional<RunViewModels> preview = model.previews.shown.get();
        if (preview.isPresent()) {
            main.setCenter(
                    main.getCenter() instanceof PreviewPage shown ? shown : new PreviewPage(preview.get(), services));
        } else {
            main.setCenter(
                    run.get().isPresent()
                            ? run.get().get()
                            : model.listing.listed.getValue()
                                    ? new WelcomeView(model, services.files(), samples)
                                    : null);
        }
    }

    private void showFailure(String text) {
        if (!text.isEmpty()) {
            banner.show(text);
        }
    }

    private void showTasks() {
        tasks.getChildren()
                .setAll(model.background.tasks.stream()
                        .map(task -> {
                            ProgressBar bar = new ProgressBar();
                            bar.progressProperty().bind(task.done);
                            return Widgets.row(
                                    6,
                                    new Label(TextFitting.fit(task.title, 50)),
                                    bar,
                                    Widgets.iconButton(Feather.X_CIRCLE, "status.cancel", task::cancel));
                        })
                        .toList());
    }

    private Node sidebar() {
        HBox head = Widgets.row(
                0,
                Widgets.label(WindowText.get("runs.title"), Styles.TEXT_BOLD),
                Widgets.spacer(),
                Widgets.iconButton(
                        Feather.FOLDER_PLUS,
                        "runs.import",
                        () -> model.importPaths(
                                services.files().folderToOpen().stream().toList())));
        head.setId("runs-head");
        VBox foot = new VBox(new ImportsView(model.imports, services.dialogs()));
        Arrays.stream(MainPage.values())
                .filter(page -> page != MainPage.RUN)
                .map(this::buttonOf)
                .forEach(foot.getChildren()::add);
        TextField filter = Widgets.field("runs.filter");
        filter.getStyleClass().add("compact");
        filter.textProperty().subscribe((before, now) -> tree.filter(now));
        filter.setOnAction(event -> tree.openFirst());
        VBox.setMargin(filter, new Insets(6, 8, 6, 8));
        BorderPane pane = new BorderPane(tree, new VBox(head, filter), null, foot, null);
        pane.setId("sidebar");
        SplitPane.setResizableWithParent(pane, false);
        return pane;
    }

    private Node statusBar() {
        StatusBar bar = new StatusBar();
        bar.textProperty().bind(model.status);
        bar.getRightItems().add(tasks);
        return bar;
    }
}
