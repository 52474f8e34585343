package dev.ridgeline.ui.live;

import atlantafx.base.theme.Styles;
import dev.ridgeline.bridge.LiveTables;
import dev.ridgeline.capture.debug.Condition;
import dev.ridgeline.capture.debug.DebugSession;
import dev.ridgeline.capture.debug.Status;
import dev.ridgeline.capture.debug.Watch;
import dev.ridgeline.ui.support.Desk;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.ResultTableView;
import dev.ridgeline.ui.support.Widgets;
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
final class WatchCard {
    private WatchCard() {}

    static Node of(LiveViewModel model, Desk desk) {
        ComboBox<Condition> condition = Widgets.choice("live-condition", List.of(Condition.values()), Condition::word);
        condition.setMinWidth(Region.USE_PREF_SIZE);
        TextField thresholds = Widgets.field("live.thresholds");
        Label parameters = Widgets.paragraph("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        Widgets.follow(condition.valueProperty(), now -> {
            thresholds.clear();
            thresholds.setDisable(now.signature.isEmpty());
            parameters.setText(now.signature.isEmpty() ? "" : Messages.get("live.parameters", now.signature));
        });
        Widgets.showIf(parameters, parameters.textProperty().isNotEmpty());
        TextField targets = Widgets.field("live.targets");
        Button add = Widgets.button(Feather.PLUS, "live.watch", () -> {
            Watch watch = Watch.parse(Stream.of(condition.getValue().word(), thresholds.getText(), targets.getText())
                    .flatMap(Pattern.compile("\\s+")::splitAsStream)
                    .filter(word -> !word.isEmpty())
                    .toList());
            model.tell(session -> session.watch(watch));
        });
        add.getStyleClass().add("compact");
        add.setMinWidth(Region.USE_PREF_SIZE);
        add.disableProperty().bind(model.status.map(now -> now.job() == null));
        Stream.of(thresholds, targets).forEach(field -> field.setOnAction(event -> add.fire()));

        ResultTableView<Map.Entry<Integer, Watch>> table = new ResultTableView<>(desk, "live-watchpoints");
        table.setPlaceholder(Widgets.paragraph(Messages.get("live.noWatchpoints"), Styles.TEXT_MUTED));
        table.fitHeight(2, 5);
        table.getContextMenu().getItems().remove(0);
        Widgets.follow(model.status.map(Status::watchpoints), all -> table.show(LiveTables.watchpoints(all)));
        Button remove = Widgets.iconButton(
                Feather.TRASH_2,
                "live.unwatch",
                () -> table.getSelectionModel().getSelectedItems().stream()
                        .map(Map.Entry::getKey)
                        .toList()
                        .forEach(id -> model.tell(session -> session.unwatch(id))));
        remove.disableProperty()
                .bind(table.getSelectionModel().selectedItemProperty().isNull());
        Button recheck =
                Widgets.iconButton(Feather.REFRESH_CW, "live.recheck", () -> model.tell(DebugSession::recheck));
        recheck.disableProperty()
                .bind(model.status.map(
                        now -> !now.isStopped() || now.watchpoints().isEmpty()));
        return Widgets.card(
                "live.watchpoints",
                new VBox(6, Widgets.row(8, condition, thresholds), parameters, Widgets.row(8, targets, add), table),
                Widgets.row(0, recheck, remove));
    }
}
