package dev.ridgeline.ui.shell;

import atlantafx.base.theme.Styles;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Sheets;
import dev.ridgeline.ui.support.Widgets;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;

/** The sheet of keys and gestures. */
final class KeyHelp {
    private static final List<String> ACTIONS = List.of(
            "zoom",
            "pan",
            "scroll",
            "range",
            "zoomRange",
            "undo",
            "whole",
            "focus",
            "beside",
            "chain",
            "counterpart",
            "rangeOfSlice",
            "marker",
            "lanes",
            "panel",
            "search",
            "views",
            "help");

    private KeyHelp() {}

    static void show(Sheets sheets) {
        GridPane grid = new GridPane(28, 5);
        for (String action : ACTIONS) {
            String[] parts = Messages.get("keys." + action).split("\\|", 2);
            grid.addRow(grid.getRowCount(), new Label(parts[0]), Widgets.label(parts[1], Styles.TEXT_MUTED));
        }
        sheets.tell(Messages.get("menu.keys"), grid);
    }
}
