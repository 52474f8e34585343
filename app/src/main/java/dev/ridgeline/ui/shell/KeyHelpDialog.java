package dev.ridgeline.ui.shell;

import atlantafx.base.theme.Styles;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Dialogs;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;

/** The list of keyboard shortcuts and gestures. */
final class KeyHelpDialog {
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
            "path",
            "alongPath",
            "rangeOfSlice",
            "marker",
            "lanes",
            "cursor",
            "panel",
            "search",
            "views",
            "find",
            "sidebar",
            "charts",
            "help");

    private KeyHelpDialog() {}

    static void show(Dialogs dialogs) {
        GridPane grid = new GridPane(28, 3);
        for (String action : ACTIONS) {
            String[] parts = WindowText.get("keys." + action).split("\\|", 2);
            grid.addRow(grid.getRowCount(), new Label(parts[0]), Widgets.label(parts[1], Styles.TEXT_MUTED));
        }
        dialogs.showInfo(WindowText.get("menu.keys"), grid);
    }
}
