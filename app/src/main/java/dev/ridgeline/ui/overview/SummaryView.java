package dev.ridgeline.ui.overview;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RunSummaryTables;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The overview of a run that came as a summary: the whole job's tables, as its own workspace worked them out. */
final class SummaryView extends StackPane {
    private final WindowServices services;

    SummaryView(RunSession session, WindowServices services) {
        this.services = services;
        setId("summary");
        ObjectProperty<Optional<Map<String, ResultTable<List<@Nullable Object>>>>> tables =
                new SimpleObjectProperty<>(Optional.empty());
        session.background.run(
                () -> {
                    Map<String, ResultTable<List<@Nullable Object>>> all = new LinkedHashMap<>();
                    RunSummaryTables.COMMANDS.forEach(
                            command -> RunSummaryTables.read(session.run, session.userData, command)
                                    .ifPresent(table -> all.put(command, table)));
                    return all;
                },
                all -> tables.set(Optional.of(all)));
        getChildren()
                .add(Widgets.onceKnown(
                        tables,
                        all -> Widgets.page(Stream.concat(
                                        Stream.of(
                                                Widgets.label(session.run.name(), Styles.TITLE_3),
                                                NotesView.line(
                                                        Feather.INFO,
                                                        WindowText.get(
                                                                session.run
                                                                                .members()
                                                                                .isEmpty()
                                                                        ? "overview.onlySummary"
                                                                        : "overview.summary",
                                                                requireNonNull(session.run.job())
                                                                        .captures(),
                                                                session.run
                                                                        .members()
                                                                        .size()))),
                                        all.entrySet().stream()
                                                .filter(each ->
                                                        !each.getValue().rows().isEmpty())
                                                .map(each -> cardOf(each.getKey(), each.getValue())))
                                .toArray(Node[]::new))));
    }

    private Node cardOf(String command, ResultTable<List<@Nullable Object>> saved) {
        VBox content = new VBox(
                2,
                saved.paragraphs().stream()
                        .map(line -> Widgets.paragraph(WindowText.of(line)))
                        .toArray(Node[]::new));
        if (saved.shownColumns().isEmpty()) {
            return Widgets.card("summary." + command, content);
        }
        ResultTableView<List<@Nullable Object>> table = new ResultTableView<>(services, "summary-" + command);
        table.fitHeight(1, 10);
        table.show(saved);
        content.getChildren().add(table);
        return Widgets.card("summary." + command, content, table.tools());
    }
}
