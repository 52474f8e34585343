package dev.ridgeline.ui.query;

import atlantafx.base.theme.Styles;
import dev.ridgeline.query.tables.SqlTable;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.format.WindowText;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;

/** The tables and their columns. A double click or Enter puts a name into the query. */
final class TableTree extends TreeView<TableTree.Entry> {
    /** @param type empty for a table */
    record Entry(String name, String type, @Nullable Message description) {}

    TableTree(List<SqlTable<?>> tables, Consumer<String> insert) {
        super(new TreeItem<>());
        setId("query-tables");
        setShowRoot(false);
        getStyleClass().add(Styles.DENSE);
        for (SqlTable<?> table : tables) {
            TreeItem<Entry> item = new TreeItem<>(new Entry(table.name(), "", table.description()));
            table.columns()
                    .forEach(column -> item.getChildren()
                            .add(new TreeItem<>(
                                    new Entry(column.name(), column.type().sql(), column.description()))));
            getRoot().getChildren().add(item);
        }
        setCellFactory(tree -> new TreeCell<>() {
            @Override
            protected void updateItem(@Nullable Entry entry, boolean empty) {
                super.updateItem(entry, empty);
                setText(entry == null ? null : entry.name);
                setTooltip(
                        entry == null
                                ? null
                                : new Tooltip((entry.type + "  "
                                                + (entry.description == null ? "" : WindowText.of(entry.description)))
                                        .strip()));
            }
        });
        Runnable take = () -> Optional.ofNullable(getSelectionModel().getSelectedItem())
                .ifPresent(item -> insert.accept(item.getValue().name));
        setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                take.run();
            }
        });
        setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                take.run();
            }
        });
    }
}
