package dev.ridgeline.ui.shell;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RankRow;
import dev.ridgeline.ui.widgets.Dialogs;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.application.Platform;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The workspace's runs and their ranks. Choosing one opens it. */
final class RunTree extends TreeView<RunTree.Entry> {
    /** A run, or one of its ranks. */
    record Entry(StoredRun run, @Nullable RankRow rank) {}

    private final ShellViewModel model;
    private final Dialogs dialogs;
    private final Map<String, TreeItem<Entry>> items = new HashMap<>();
    private boolean quiet;
    private List<String> words = List.of();

    RunTree(ShellViewModel model, Dialogs dialogs) {
        super(new TreeItem<>());
        this.model = model;
        this.dialogs = dialogs;
        setId("runs");
        setShowRoot(false);
        getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        setCellFactory(tree -> new EntryCell());
        getSelectionModel().selectedItemProperty().subscribe((before, now) -> {
            if (now != null && !quiet) {
                Platform.runLater(() -> choose(now.getValue()));
            }
        });
        // Clicking the run that is selected already changes no selection.
        setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY && !getSelectionModel().isEmpty()) {
                model.page.set(MainPage.RUN);
            }
        });
        setOnKeyPressed(event -> Optional.ofNullable(getSelectionModel().getSelectedItem())
                .map(item -> item.getValue().run.name())
                .ifPresent(run -> {
                    if (event.getCode() == KeyCode.F2) {
                        askRename(run);
                    } else if (event.getCode() == KeyCode.DELETE) {
                        askRemove(run);
                    }
                }));
    }

    /** Brings the tree up to date. Runs that have not changed keep their items. */
    void update() {
        quiet = true;
        Optional<String> open = model.openRun().getValue().map(shown -> shown.session.run.name());
        List<TreeItem<Entry>> now = model.runs.stream()
                .filter(run -> words.stream()
                        .allMatch(
                                (run.name() + " " + String.join(" ", run.roles())).toLowerCase(Locale.ROOT)::contains))
                .sorted(Comparator.comparing(StoredRun::name, String.CASE_INSENSITIVE_ORDER))
                .map(this::itemOf)
                .toList();
        if (!now.equals(getRoot().getChildren())) {
            getSelectionModel().clearSelection();
            getRoot().getChildren().setAll(now);
        }
        TreeItem<Entry> selected = getSelectionModel().getSelectedItem();
        if (selected == null || !open.equals(Optional.of(selected.getValue().run.name()))) {
            getSelectionModel().clearSelection();
            items.values().forEach(item -> item.setExpanded(false));
            open.map(items::get).filter(now::contains).ifPresent(item -> {
                item.setExpanded(true);
                getSelectionModel().select(item);
            });
        }
        quiet = false;
    }

    /** Keeps the runs whose names or roles have all its words. */
    void filter(String text) {
        words = List.of(text.toLowerCase(Locale.ROOT).strip().split("\\s+"));
        update();
    }

    void openFirst() {
        getRoot().getChildren().stream().findFirst().ifPresent(item -> choose(item.getValue()));
    }

    void askRename(String run) {
        dialogs.askName(WindowText.get("runs.rename"), run, name -> model.rename(run, name));
    }

    void askRemove(String run) {
        dialogs.confirm(
                WindowText.get("runs.removeTitle", TextFitting.fit(run, 40)),
                WindowText.get("runs.removeWarning"),
                "sheet.remove",
                () -> model.remove(run));
    }

    private void choose(Entry entry) {
        if (entry.rank == null) {
            model.open(entry.run.name());
        } else {
            model.open(entry.run.name(), entry.rank.key());
        }
    }

    private TreeItem<Entry> itemOf(StoredRun run) {
        TreeItem<Entry> item = items.computeIfAbsent(run.name(), name -> new TreeItem<>());
        if (item.getValue() == null || !item.getValue().run.equals(run)) {
            item.setValue(new Entry(run, null));
            item.getChildren()
                    .setAll(RankRow.of(run).stream()
                            .map(rank -> new TreeItem<>(new Entry(run, rank)))
                            .toList());
        }
        return item;
    }

    private final class EntryCell extends TreeCell<Entry> {
        EntryCell() {
            // So that a long name is cut instead of making the tree scroll sideways.
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable Entry entry, boolean empty) {
            super.updateItem(entry, empty);
            if (entry == null || empty) {
                setText(null);
                setGraphic(null);
                setTooltip(null);
                setContextMenu(null);
                return;
            }
            StoredRun run = entry.run;
            RankRow rank = entry.rank;
            boolean partial = rank == null ? run.partial() : rank.partial();
            setText(
                    rank == null
                            ? run.name()
                            : (rank.title() + "  "
                                            + (rank.roles().size() > 1
                                                    ? WindowText.get(
                                                            "runs.roles",
                                                            rank.roles().size())
                                                    : String.join("", rank.roles())))
                                    .strip());
            setGraphic(partial ? new FontIcon(Feather.ALERT_TRIANGLE) : null);
            setTooltip(new Tooltip(getText() + "\n"
                    + (rank == null || rank.roles().size() < 2 ? run.source() : String.join("\n", rank.roles()))
                    + (partial ? "\n" + WindowText.get("overview.partial") : "")));
            setContextMenu(new ContextMenu(
                    Widgets.item("runs.rename", () -> askRename(run.name())),
                    Widgets.item("runs.remove", () -> askRemove(run.name()))));
        }
    }
}
