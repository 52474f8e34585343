package dev.ridgeline.ui.ops;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.ops.ModeRatio;
import dev.ridgeline.analysis.ops.OpChange;
import dev.ridgeline.analysis.ops.OpReport;
import dev.ridgeline.analysis.ops.OpRow;
import dev.ridgeline.export.tables.OpSummary;
import dev.ridgeline.export.tables.OpTables;
import dev.ridgeline.model.ops.OpCase;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpResultFile;
import dev.ridgeline.model.ops.OpStatus;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.overview.NotesView;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The files on top; then the filters, the answer in a sentence, the charts, the results and their totals. */
public final class OperatorsView extends BorderPane {
    private final OperatorsViewModel model;
    private final WindowServices services;

    /** @param sample a result file to try it on */
    public OperatorsView(
            OperatorsViewModel model, ObservableList<StoredRun> runs, Path sample, WindowServices services) {
        this.model = model;
        this.services = services;
        setId("operators");
        VBox empty = Widgets.placeholder(Feather.CHECK_SQUARE, "ops.empty");
        empty.getChildren().add(Widgets.link(WindowText.get("ops.sample"), () -> model.open(List.of(sample))));
        Node page = Widgets.page(
                OpControls.filters(model),
                NotesView.notices(
                        "ops-notices",
                        model.shown.map(now -> now.stream()
                                .flatMap(shown -> shown.report().warnings().stream())
                                .map(WindowText::of)
                                .limit(5)
                                .toList())),
                answer(),
                OpCharts.of(model),
                results(),
                groups());
        setTop(OpControls.bar(model, runs, services));
        centerProperty().bind(model.shown.map(now -> now.isPresent() ? page : empty));
    }

    private Node answer() {
        Label sentences = Widgets.paragraph("");
        sentences.setId("ops-summary");
        Button rerun = Widgets.button(
                Feather.COPY,
                "ops.rerun",
                () -> model.shown.get().ifPresent(shown -> {
                    Widgets.copy(OpSummary.rerunOption(shown.report()));
                    services.status()
                            .accept(WindowText.get(
                                    "ops.copied", shown.report().failedCases().size()));
                }));
        rerun.getStyleClass().add("compact");
        Label title = new Label();
        follow(report -> {
            title.setText(String.valueOf(report.file().path().getFileName()));
            sentences.setText(sentencesOf(report));
            rerun.setDisable(report.failedCases().isEmpty());
        });
        return Widgets.card(title, sentences, rerun);
    }

    private static String sentencesOf(OpReport report) {
        OpReport.Group all = new OpReport.Group("", report.cases());
        List<String> lines = new ArrayList<>(
                List.of(WindowText.get("ops.cases", all.cases().size(), counted(OpStatus.values(), all::count))));
        for (ModeRatio ratio : ModeRatio.values()) {
            Optional.ofNullable(ratio.geometricMean(all.cases()))
                    .ifPresent(mean -> lines.add(WindowText.get(
                            "ops.ratio",
                            ratio.title(),
                            String.format(Locale.ROOT, "%.2f", mean),
                            ratio.countIn(all.cases()))));
        }
        return String.join(" ", lines)
                + (report.compared()
                        ? "\n" + WindowText.get("ops.changes", counted(OpChange.Kind.values(), report::count))
                        : "");
    }

    private static <E extends Enum<E>> String counted(E[] kinds, ToLongFunction<E> count) {
        return Arrays.stream(kinds)
                .filter(kind -> count.applyAsLong(kind) > 0)
                .map(kind -> count.applyAsLong(kind) + " " + OpControls.wordOf(kind))
                .reduce((earlier, later) -> earlier + ", " + later)
                .orElse("0");
    }

    private Node results() {
        ResultTableView<OpRow> table = new ResultTableView<>(services, "op-results");
        table.fitHeight(3, 14);
        table.setPlaceholder(Widgets.paragraph(WindowText.get("ops.noRows"), Styles.TEXT_MUTED));
        table.setOnActivated(model::show);
        TextArea cells = Widgets.code("op-cells", 6);
        ObservableValue<Optional<OpResult>> chosen = table.getSelectionModel()
                .selectedItemProperty()
                .map(row -> Optional.ofNullable(row.now()))
                .orElse(Optional.empty());
        Widgets.showIf(cells, chosen.map(Optional::isPresent));
        chosen.subscribe(now -> now.ifPresent(result -> model.shown
                .get()
                .ifPresent(shown -> cells.setText(cellsOf(shown.report().file(), result.of())))));
        Button raw = Widgets.button(
                Feather.ALIGN_LEFT, "ops.raw", () -> chosen.getValue().ifPresent(model::showRawProfile));
        raw.getStyleClass().add("compact");
        raw.disableProperty().bind(chosen.map(Optional::isEmpty));
        follow(report -> table.show(OpTables.results(
                model.filter.get().statuses().isEmpty() ? report.failuresFirst() : report, model::rawProfileOf)));
        return Widgets.card("ops.results", new VBox(8, table, cells), raw, table.tools());
    }

    private static String cellsOf(OpResultFile file, OpCase test) {
        return IntStream.range(0, test.cells().size())
                .filter(column -> !test.cells().get(column).isEmpty())
                .mapToObj(column ->
                        file.columns().get(column) + ": " + test.cells().get(column))
                .collect(Collectors.joining("\n"));
    }

    private Node groups() {
        ResultTableView<OpReport.Group> table = new ResultTableView<>(services, "op-totals");
        table.fitHeight(2, 10);
        ComboBox<OpReport.Grouping> by = Widgets.choice(
                "ops-by",
                List.of(OpReport.Grouping.values()),
                grouping -> WindowText.get("ops.by", OpControls.wordOf(grouping)));
        by.setValue(OpReport.Grouping.OPERATOR);
        Runnable update =
                () -> model.shown.get().ifPresent(shown -> table.show(OpTables.groups(shown.report(), by.getValue())));
        by.valueProperty().subscribe((before, now) -> update.run());
        follow(report -> update.run());
        return Widgets.card("ops.totals", table, by, table.tools());
    }

    private void follow(Consumer<OpReport> action) {
        model.shown.subscribe(now -> now.map(OperatorsViewModel.Shown::report).ifPresent(action));
    }
}
