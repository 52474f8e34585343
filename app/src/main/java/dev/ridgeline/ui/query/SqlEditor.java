package dev.ridgeline.ui.query;

import dev.ridgeline.query.tables.SqlColumn;
import dev.ridgeline.query.tables.SqlTable;
import dev.ridgeline.query.tables.TableCatalog;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A text area that offers the names which fit the word at the caret. Tab takes the first. */
final class SqlEditor extends VBox {
    private static final int MOST_OFFERED = 8;
    private static final Pattern WORD_AT_END = Pattern.compile("(?<!\\w)\\w+\\z");

    final TextArea area = new TextArea();
    private final HBox offers = Widgets.row(2);
    private final QueryViewModel model;

    SqlEditor(QueryViewModel model) {
        this.model = model;
        area.setId("query-editor");
        area.getStyleClass().add("code");
        area.setPrefRowCount(6);
        area.setAccessibleText(WindowText.get("runviewkind.query"));
        area.textProperty().bindBidirectional(model.sql);
        area.caretPositionProperty().subscribe((before, now) -> offer());
        area.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER && event.isShortcutDown()) {
                model.run();
                event.consume();
            } else if (event.getCode() == KeyCode.TAB
                    && !event.isShiftDown()
                    && !offers.getChildren().isEmpty()) {
                ((Hyperlink) offers.getChildren().get(0)).fire();
                event.consume();
            }
        });
        offers.setId("query-offers");
        offers.setMinSize(0, 24);
        setVgrow(area, Priority.ALWAYS);
        getChildren().addAll(area, offers);
    }

    void insert(String name) {
        area.replaceSelection(name);
        area.requestFocus();
    }

    /** The columns of the tables that the query names come first. */
    private static List<String> namesFor(String start, String sql, List<SqlTable<?>> tables) {
        Set<String> words = TableCatalog.wordsOf(sql);
        List<SqlTable<?>> named =
                tables.stream().filter(table -> words.contains(table.name())).toList();
        return Stream.of(
                        columnsOf(named),
                        tables.stream().map(SqlTable::name),
                        columnsOf(named.isEmpty() ? tables : List.of()))
                .flatMap(names -> names)
                .filter(name -> name.startsWith(start.toLowerCase(Locale.ROOT)) && name.length() > start.length())
                .distinct()
                .limit(MOST_OFFERED)
                .toList();
    }

    private static Stream<String> columnsOf(List<SqlTable<?>> tables) {
        return tables.stream().flatMap(table -> table.columns().stream()).map(SqlColumn::name);
    }

    private void offer() {
        int caret = Math.min(area.getCaretPosition(), area.getLength());
        Matcher word = WORD_AT_END.matcher(area.getText(Math.max(0, caret - 60), caret));
        offers.getChildren().clear();
        if (word.find()) {
            int from = caret - word.group().length();
            for (String name :
                    namesFor(word.group(), area.getText(), model.tables.get().orElse(List.of()))) {
                Hyperlink link = Widgets.link(name, () -> {
                    area.selectRange(from, caret);
                    insert(name);
                });
                link.setFocusTraversable(false);
                offers.getChildren().add(link);
            }
        }
    }
}
