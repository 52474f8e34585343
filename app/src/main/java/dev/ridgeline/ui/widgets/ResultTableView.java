package dev.ridgeline.ui.widgets;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.ridgeline.export.table.ColumnFormat;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableFormat;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.format.WindowText;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Shows a table of results, and sorts, copies and saves it. A row is activated by a double click or Enter. */
public final class ResultTableView<T> extends TableView<T> {

    private final WindowServices services;
    private final String name;
    private ResultTable<T> table = ResultTable.of(List.of(), List.<T>of());
    private Consumer<T> onChosen = row -> {};
    private @Nullable Consumer<T> onActivated;
    private String activationKey = "table.show";
    private Consumer<Consumer<ResultTable<T>>> rowsToSave =
            use -> use.accept(ResultTable.of(table.columns(), List.copyOf(getItems())));
    private boolean quiet;
    private final TextField filter = Widgets.field("table.filter");
    private final LatestQueryRunner filtering;
    private final TableColumns<T> columns;

    /** @param name the control's id, and the name of its CSV file */
    public ResultTableView(WindowServices services, String name) {
        this.services = services;
        this.name = name;
        setId(name);
        columns = new TableColumns<>(this, services.columns());
        filtering = services.background().latestQueryRunner();
        filter.setId(name + "-filter");
        filter.getStyleClass().add("compact");
        filter.setPrefWidth(130);
        filter.setMinWidth(60);
        HBox.setHgrow(filter, Priority.NEVER);
        filter.textProperty().subscribe((before, now) -> applyFilter());
        getStyleClass().addAll(Styles.DENSE, "results");
        getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        getSelectionModel().selectedItemProperty().subscribe((before, now) -> {
            if (now != null && !quiet) {
                onChosen.accept(now);
            }
        });
        setRowFactory(view -> newRow());
        setOnKeyPressed(this::onKey);

        setContextMenu(new ContextMenu(
                Widgets.item("table.show", this::activate),
                Widgets.item("table.copy", this::copy),
                Widgets.item("table.save", this::save)));
    }

    public void setOnChosen(Consumer<T> action) {
        onChosen = action;
    }

    /** For a table that shows only a part of its result. */
    public void setRowsToSave(Consumer<Consumer<ResultTable<T>>> source) {
        rowsToSave = source;
    }

    public void setOnActivated(Consumer<T> action) {
        setOnActivated(action, "table.show");
    }

    /** @param key says what activating a row does */
    public void setOnActivated(Consumer<T> action, String key) {
        onActivated = action;
        activationKey = key;
        getContextMenu().getItems().get(0).setText(WindowText.get(key));
    }

    /** The filter box and the buttons that belong above it. */
    public Node tools() {
        HBox tools = Widgets.row(
                0,
                Widgets.iconButton(Feather.CROSSHAIR, activationKey, this::activate),
                Widgets.iconButton(Feather.COPY, "table.copy", this::copy),
                Widgets.iconButton(Feather.DOWNLOAD, "table.save", this::save));
        tools.setId(name + "-tools");
        tools.getChildren()
                .get(0)
                .disableProperty()
                .bind(getSelectionModel().selectedItemProperty().isNull());
        tools.getChildren().get(0).setVisible(onActivated != null);
        tools.disableProperty().bind(itemsProperty().map(List::isEmpty));
        return Widgets.row(4, filter, columns.menu, tools);
    }

    /** The order that the user has chosen is kept. */
    public void show(ResultTable<T> shown) {
        filtering.cancel();
        quiet = true;
        List<TableColumn<T, ?>> order = List.copyOf(getSortOrder());
        table = shown;
        setItems(FXCollections.observableArrayList(shown.rows()));
        columns.show(shown);
        for (TableColumn<T, ?> before : order) {
            getColumns().stream()
                    .filter(column -> column.getId().equals(before.getId()))
                    .forEach(column -> {
                        column.setSortType(before.getSortType());
                        getSortOrder().add(column);
                    });
        }
        quiet = false;
        if (!filter.getText().isBlank()) {
            applyFilter();
        }
    }

    /** The largest first. */
    public void sortBy(String key) {
        getColumns().stream().filter(column -> column.getId().equals(key)).forEach(column -> {
            column.setSortType(TableColumn.SortType.DESCENDING);
            getSortOrder().setAll(List.of(column));
        });
    }

    /** Selects the first such row without telling anybody, unless one is selected. */
    public void mark(Predicate<T> wanted) {
        if (getSelectionModel().getSelectedItems().stream().anyMatch(wanted)) {
            return;
        }
        quiet = true;
        getSelectionModel().clearSelection();
        IntStream.range(0, getItems().size())
                .filter(row -> wanted.test(getItems().get(row)))
                .findFirst()
                .ifPresent(row -> {
                    getSelectionModel().select(row);
                    scrollTo(Math.max(0, row - 2));
                });
        quiet = false;
    }

    /** As tall as its rows, within these bounds. */
    public void fitHeight(int fewestRows, int mostRows) {
        prefHeightProperty()
                .bind(itemsProperty().map(rows -> 52 + 26 * Math.max(fewestRows, Math.min(mostRows, rows.size()))));
        setMinHeight(Region.USE_PREF_SIZE);
    }

    /** A row stays if each word is in one of its cells, as they are shown. */
    private void applyFilter() {
        ResultTable<T> all = table;
        List<String> words =
                List.of(filter.getText().toLowerCase(Locale.ROOT).strip().split("\\s+"));
        filtering.submit(
                progress -> {
                    List<ColumnFormat<T>> formats = all.shownColumns().stream()
                            .map(column -> new ColumnFormat<>(column, all.rows()))
                            .toList();
                    return all.rows().stream()
                            .filter(row -> {
                                progress.advance(0);
                                String text = formats.stream()
                                        .map(format -> format.cell(row, WindowText.language()))
                                        .collect(Collectors.joining("\n"))
                                        .toLowerCase(Locale.ROOT);
                                return words.stream().allMatch(text::contains);
                            })
                            .toList();
                },
                kept -> {
                    List<TableColumn<T, ?>> order = List.copyOf(getSortOrder());
                    quiet = true;
                    setItems(FXCollections.observableArrayList(kept));
                    getSortOrder().setAll(order);
                    quiet = false;
                });
    }

    private TableRow<T> newRow() {
        TableRow<T> row = new TableRow<>();
        row.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2 && event.getButton() == MouseButton.PRIMARY && !row.isEmpty()) {
                activate();
            }
        });
        return row;
    }

    private void onKey(KeyEvent event) {
        if (event.getCode() == KeyCode.ENTER) {
            activate();
        } else if (event.getCode() == KeyCode.C && event.isShortcutDown()) {
            copy();
        }
    }

    private void activate() {
        Optional.ofNullable(getSelectionModel().getSelectedItem())
                .ifPresent(requireNonNullElse(onActivated, row -> {}));
    }

    /** One selected row is only where the user last clicked, so then all are copied. */
    private void copy() {
        List<T> selected = getSelectionModel().getSelectedItems();
        ResultTable<T> copied =
                ResultTable.of(table.shownColumns(), List.copyOf(selected.size() > 1 ? selected : getItems()));
        services.background().run(() -> TableFormat.TSV.text(copied, WindowText.language()), text -> {
            Widgets.copy(text);
            services.status()
                    .accept(WindowText.get("status.copied", copied.rows().size()));
        });
    }

    private void save() {
        rowsToSave.accept(saved -> services.save(
                name + ".csv", file -> Files.writeString(file, TableFormat.CSV.text(saved, WindowText.language()))));
    }
}
