package dev.ridgeline.ui.live;

import atlantafx.base.theme.Styles;
import dev.ridgeline.bridge.LiveTables;
import dev.ridgeline.capture.debug.DebugSession;
import dev.ridgeline.capture.debug.DebugStatus;
import dev.ridgeline.capture.debug.WatchCondition;
import dev.ridgeline.capture.debug.Watchpoint;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The watchpoints, and the form that adds one. */
final class WatchpointsCard {
    private WatchpointsCard() {}

    static Node of(LiveViewModel model, WindowServices services) {
        ComboBox<WatchCondition> condition =
                Widgets.choice("live-condition", List.of(WatchCondition.values()), WatchCondition::word);
        condition.setMinWidth(Region.USE_PREF_SIZE);
        TextField thresholds = Widgets.field("live.thresholds");
        Label parameters = Widgets.paragraph("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        condition.valueProperty().subscribe(now -> {
            thresholds.clear();
            thresholds.setDisable(now.signature.isEmpty());
            parameters.setText(now.signature.isEmpty() ? "" : WindowText.get("live.parameters", now.signature));
        });
        Widgets.showIf(parameters, parameters.textProperty().isNotEmpty());
        TextField targets = Widgets.field("live.targets");
        Button add = Widgets.button(Feather.PLUS, "live.watch", () -> {
            Watchpoint watch =
                    Watchpoint.parse(Stream.of(condition.getValue().word(), thresholds.getText(), targets.getText())
                            .flatMap(Pattern.compile("\\s+")::splitAsStream)
                            .filter(word -> !word.isEmpty())
                            .toList());
            model.send(session -> session.watch(watch));
        });
        add.getStyleClass().add("compact");
        add.setMinWidth(Region.USE_PREF_SIZE);
        add.disableProperty().bind(model.status.map(now -> now.job() == null));
        Stream.of(thresholds, targets).forEach(field -> field.setOnAction(event -> add.fire()));

        ResultTableView<Map.Entry<Integer, Watchpoint>> table = new ResultTableView<>(services, "live-watchpoints");
        table.setPlaceholder(Widgets.paragraph(WindowText.get("live.noWatchpoints"), Styles.TEXT_MUTED));
        table.fitHeight(2, 5);
        table.getContextMenu().getItems().remove(0);
        model.status.map(DebugStatus::watchpoints).subscribe(all -> table.show(LiveTables.watchpoints(all)));
        Button remove = Widgets.iconButton(
                Feather.TRASH_2,
                "live.unwatch",
                () -> table.getSelectionModel().getSelectedItems().stream()
                        .map(Map.Entry::getKey)
                        .toList()
                        .forEach(id -> model.send(session -> session.unwatch(id))));
        remove.disableProperty()
                .bind(table.getSelectionModel().selectedItemProperty().isNull());
        Button recheck =
                Widgets.iconButton(Feather.REFRESH_CW, "live.recheck", () -> model.send(DebugSession::recheck));
        recheck.disableProperty()
                .bind(model.status.map(
                        now -> !now.isStopped() || now.watchpoints().isEmpty()));
        return Widgets.card(
                "live.watchpoints",
                new VBox(6, Widgets.row(8, condition, thresholds), parameters, Widgets.row(8, targets, add), table),
                Widgets.row(0, recheck, remove),
                table.tools());
    }
}
