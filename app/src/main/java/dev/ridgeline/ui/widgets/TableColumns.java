package dev.ridgeline.ui.widgets;

import atlantafx.base.theme.Styles;
import dev.ridgeline.export.table.ColumnFormat;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The columns of a table of results: their headers and cells, which of them show, and how wide they are. */
final class TableColumns<T> {
    private static final int MEASURED_ROWS = 100;
    private static final double CHARACTER_WIDTH = 7.3;
    private static final double PADDING = 18;
    private static final double SCROLL_BAR = 14;
    private static final double WIDEST = 440;

    /** JavaFX takes this for no width at all, and fits the column to its cells without its header. */
    private static final double UNSET_WIDTH = 80;
    /** A name is cut to this before any column is left out. */
    private static final double NARROWEST_TEXT = 130;

    private static final PseudoClass BAD = PseudoClass.getPseudoClass("bad");
    private static final Set<String> BAD_WORDS = Set.of("FAILED", "FAIL", "NEWLY_FAILING", "SLOWER");

    private record Entry<T>(TableColumn<T, T> column, String heading, double needed, double least) {}

    final MenuButton menu = new MenuButton(null, new FontIcon(Feather.COLUMNS));
    private final TableView<T> view;
    private final ColumnChoices choices;
    private List<Entry<T>> entries = List.of();

    TableColumns(TableView<T> view, ColumnChoices choices) {
        this.view = view;
        this.choices = choices;
        menu.setId(view.getId() + "-columns");
        menu.getStyleClass().addAll(Styles.FLAT, "tool");
        menu.setMinWidth(Region.USE_PREF_SIZE);
        menu.setTooltip(new Tooltip(WindowText.get("table.columns")));
        menu.setAccessibleText(WindowText.get("table.columns"));
        view.widthProperty().subscribe((before, now) -> fit());
    }

    void show(ResultTable<T> table) {
        entries = table.shownColumns().stream()
                .map(field -> entryOf(new ColumnFormat<>(field, table.rows()), table.rows()))
                .toList();
        view.getColumns().setAll(entries.stream().map(Entry::column).toList());
        menu.getItems().setAll(entries.stream().map(this::itemOf).toList());
        menu.getItems().addAll(new SeparatorMenuItem(), Widgets.item("table.usualColumns", () -> {
            choices.forget(view.getId());
            fit();
        }));
        fit();
    }

    /** Names are cut first. Then columns that the user has not asked for are left out: further long texts, and then the last. The menu says how many. */
    private void fit() {
        double room = view.getWidth() > 0 ? view.getWidth() - SCROLL_BAR : Double.MAX_VALUE;
        List<Entry<T>> shown = new ArrayList<>(
                entries.stream().filter(entry -> choiceOf(entry).orElse(true)).toList());
        List<Entry<T>> dispensable = new ArrayList<>(shown.stream()
                .skip(1)
                .filter(entry -> choiceOf(entry).isEmpty())
                .toList());
        Collections.reverse(dispensable);
        Optional<Entry<T>> name =
                shown.stream().filter(entry -> entry.least < entry.needed).findFirst();
        dispensable.sort(Comparator.comparing(entry -> entry.least == entry.needed || name.equals(Optional.of(entry))));
        for (Entry<T> entry : dispensable) {
            if (shown.stream().mapToDouble(Entry::least).sum() > room) {
                shown.remove(entry);
            }
        }
        double least = shown.stream().mapToDouble(Entry::least).sum();
        double needed = shown.stream().mapToDouble(Entry::needed).sum();
        double spare = Math.max(0, Math.min(1, (room - least) / Math.max(1, needed - least)));
        double factor = view.getWidth() > 0 ? Math.max(1, room / needed) : 1;
        for (Entry<T> entry : entries) {
            entry.column.setVisible(shown.contains(entry));
            double width = Math.floor(factor * (entry.least + spare * (entry.needed - entry.least)));
            entry.column.setPrefWidth(width == UNSET_WIDTH ? width + 1 : width);
        }
        menu.setText(shown.size() < entries.size() ? "+" + (entries.size() - shown.size()) : null);
    }

    private Optional<Boolean> choiceOf(Entry<T> entry) {
        return choices.of(view.getId(), entry.column.getId());
    }

    private MenuItem itemOf(Entry<T> entry) {
        CheckMenuItem item = new CheckMenuItem(entry.heading);
        item.setMnemonicParsing(false);
        entry.column.visibleProperty().subscribe(item::setSelected);
        item.setOnAction(event -> {
            choices.put(view.getId(), entry.column.getId(), item.isSelected());
            fit();
        });
        return item;
    }

    private Entry<T> entryOf(ColumnFormat<T> format, List<T> rows) {
        var field = format.column;
        String heading = format.heading(WindowText.language());
        boolean isNumber = !field.isText() || field.key().equals("step");
        TableColumn<T, T> column = new TableColumn<>();
        column.setId(field.key());
        column.setGraphic(headerOf(heading, format, isNumber));
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        column.setComparator(field::compare);
        column.setCellFactory(unused -> new Cell<>(format));
        if (isNumber) {
            column.getStyleClass().add("number");
        }
        double ofCells = rows.stream()
                .limit(MEASURED_ROWS)
                .mapToDouble(row -> TextFitting.cells(Cell.textOf(format, row)))
                .max()
                .orElse(0);
        // A bold heading is wider than a cell, and needs room for the arrow of sorting.
        double ofHeading = PADDING + 6 + 1.06 * CHARACTER_WIDTH * TextFitting.cells(heading);
        double needed = Math.min(WIDEST, Math.max(ofHeading, PADDING + CHARACTER_WIDTH * ofCells));
        return new Entry<>(column, heading, needed, Math.min(needed, Math.max(ofHeading, NARROWEST_TEXT)));
    }

    private static Node headerOf(String heading, ColumnFormat<?> format, boolean isNumber) {
        VBox header = new VBox(Widgets.label(heading), Widgets.label(format.unit, "unit"));
        header.setAlignment(isNumber ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT);
        Message help = format.column.help();
        header.setAccessibleHelp(help == null ? heading : WindowText.of(help));
        Tooltip.install(header, Widgets.tooltip(header.getAccessibleHelp()));
        return header;
    }

    /** Its tooltip has the whole text, or more digits. */
    private static final class Cell<T> extends TableCell<T, T> {
        private final ColumnFormat<T> format;

        Cell(ColumnFormat<T> format) {
            this.format = format;
            setOnMouseEntered(event -> setTooltip(
                    getItem() == null
                            ? null
                            : Widgets.tooltip(TextFitting.fit(WindowText.of(format.column.display(getItem())), 1000))));
        }

        static <T> String textOf(ColumnFormat<T> format, T row) {
            return TextFitting.fit(format.cell(row, WindowText.language()), 300);
        }

        @Override
        protected void updateItem(@Nullable T row, boolean empty) {
            super.updateItem(row, empty);
            setText(row == null || empty ? null : textOf(format, row));
            setTooltip(null);
            pseudoClassStateChanged(
                    BAD,
                    row != null
                            && !empty
                            && format.column.value().apply(row) instanceof Enum<?> word
                            && BAD_WORDS.contains(word.name()));
        }
    }
}
