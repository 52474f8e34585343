package dev.ridgeline.ui.kernels;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.kernels.ModuleTimes;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.KernelTables;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.Report;
import dev.ridgeline.text.Units;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.ui.charts.HorizontalBarChart;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The kernels as a table, under a roofline or a flame graph, with the durations of the chosen row. */
public final class KernelsView extends StackPane {
    private static final int BARS = 10;
    private static final int NOTES = 4;
    private static final int FURTHEST = 3;

    private final KernelsViewModel model;
    private final WindowServices services;
    private final Consumer<String> showTests;
    private final Consumer<KernelsViewModel.Chosen> showOnTimeline;
    private final DurationHistogram histogram = new DurationHistogram();
    private final Node durations;

    /** @param showTests hears of an operator type; empty for all */
    public KernelsView(
            KernelsViewModel model,
            WindowServices services,
            Consumer<String> showTests,
            Consumer<KernelsViewModel.Chosen> showOnTimeline) {
        this.showTests = showTests;
        this.showOnTimeline = showOnTimeline;
        this.model = model;
        this.services = services;
        setId("kernels");
        durations = durationsCard();
        model.start();
        getChildren()
                .add(Widgets.onceKnown(
                        model.coverage,
                        coverage -> Widgets.page(
                                new KernelFilterBar(model, coverage),
                                Widgets.onceKnown(
                                        model.result,
                                        result -> result instanceof KernelsViewModel.Totals totals
                                                ? totalsOf(totals)
                                                : modulesOf((KernelsViewModel.Modules) result)))));
    }

    private Node totalsOf(KernelsViewModel.Totals shown) {
        List<KernelTotal> rows = shown.measured().report().rows();
        ResultTable<KernelTotal> totals = KernelTables.totals(shown.measured());
        ResultTableView<KernelTotal> table = tableOf("kernel-totals", totals);
        table.setOnActivated(model::reveal, "kernels.longest");
        RooflineChart roofline = new RooflineChart(shown.measured(), row -> select(table, row), model::reveal);
        table.setOnChosen(row -> {
            model.choose(shown, row);
            roofline.ring(row);
        });
        table.getSelectionModel().selectFirst();
        Button tests = Widgets.button(
                Feather.CHECK_SQUARE,
                "kernels.tests",
                () -> showTests.accept(
                        Optional.ofNullable(table.getSelectionModel().getSelectedItem())
                                .map(KernelTotal::type)
                                .orElse("")));
        tests.getStyleClass().add("compact");
        Node chart = roofline.isEmpty()
                ? Widgets.card("kernels.chart", barsOf(rows))
                : Widgets.card("kernels.roofline", roofline, roofline.legend().toArray(Node[]::new));
        Stream<String> notes = Stream.concat(
                shown.measured().peaks().stream().map(peak -> WindowText.of(peak.text())),
                notesOf(shown.measured().report()));
        return new VBox(
                12,
                furthestOf(totals, table),
                Widgets.columns(chart, durations),
                Widgets.card("kernels.table", table, tests, table.tools()),
                Widgets.paragraph(notes.collect(Collectors.joining("\n")), Styles.TEXT_MUTED, Styles.TEXT_SMALL));
    }

    /** Those that lose most against the best rate, or else why that is not known. */
    private static Node furthestOf(ResultTable<KernelTotal> totals, ResultTableView<KernelTotal> table) {
        List<String> furthest = totals.rows().stream()
                .filter(row -> requireNonNullElse(row.work.lostNs(), 0L) > 0)
                .sorted(Comparator.comparingLong(row -> -requireNonNull(row.work.lostNs())))
                .limit(FURTHEST)
                .map(row -> WindowText.get(
                        row.work.peakShare() == null ? "kernels.loses" : "kernels.losesAt",
                        TextFitting.fit(row.label.text(), 40),
                        Units.roughDuration(requireNonNull(row.work.lostNs())),
                        Units.percent(requireNonNullElse(row.work.peakShare(), 0.0))))
                .toList();
        double rated = totals.rows().stream()
                .filter(row -> row.work.tflops() != null)
                .mapToDouble(KernelTotal::share)
                .sum();
        Label answer = Widgets.paragraph(
                furthest.isEmpty()
                        ? (rated > 0
                                ? WindowText.get("kernels.noneLoses", Units.percent(rated))
                                : WindowText.get("kernels.noLimit"))
                        : WindowText.get("kernels.furthest", furthest));
        Hyperlink sort = Widgets.link(WindowText.get("kernels.sortByLoss"), () -> table.sortBy("lost_ns"));
        sort.setMinWidth(USE_PREF_SIZE);
        sort.setVisible(!furthest.isEmpty());
        HBox line = Widgets.row(12, answer, Widgets.spacer(), sort);
        line.setId("kernels-answer");
        line.getStyleClass().addAll("section", "answer");
        return line;
    }

    private Node modulesOf(KernelsViewModel.Modules shown) {
        if (shown.report().rows().isEmpty()) {
            return Widgets.placeholderWithText(
                    Feather.LAYERS, notesOf(shown.report()).findFirst().orElse(WindowText.get("kernels.empty")));
        }
        ResultTableView<ModuleTimes> table = tableOf("kernel-modules", KernelTables.modules(shown.report()));
        Consumer<ModuleTimes> reveal = row -> model.choose(shown, row, showOnTimeline);
        FlameGraph flames = new FlameGraph(shown.report().rows(), row -> select(table, row), reveal);
        table.setOnActivated(reveal);
        table.setOnChosen(row -> {
            model.choose(shown, row, found -> {});
            flames.focus(row);
        });
        model.choose(shown, shown.report().rows().get(0), found -> {});
        Node whole = Widgets.iconButton(Feather.MAXIMIZE, "kernels.allModules", () -> flames.focus(null));
        return new VBox(
                12,
                Widgets.card(
                        "kernels.flames",
                        flames,
                        Widgets.swatch(Palette.FORWARD, "legend.forward"),
                        Widgets.swatch(Palette.COMPUTE, "legend.backward"),
                        whole),
                Widgets.card("kernels.modules", table, table.tools()),
                durations);
    }

    private Node durationsCard() {
        Label title = new Label();
        title.setId("kernels-chosen");
        Button all = Widgets.button(
                Feather.CROSSHAIR, "kernels.instances", () -> model.chosen.get().ifPresent(showOnTimeline));
        all.getStyleClass().add("compact");
        all.setMinWidth(Region.USE_PREF_SIZE);
        model.chosen.subscribe(now -> {
            all.setDisable(now.isEmpty());
            title.setText(WindowText.get(
                    "kernels.durations", now.map(KernelsViewModel.Chosen::title).orElse("…")));
            histogram.show(
                    now.map(row -> row.instances().durationsNs().toLongArray()).orElse(new long[0]));
        });
        return Widgets.card(title, histogram, all);
    }

    private <T> ResultTableView<T> tableOf(String name, ResultTable<T> rows) {
        ResultTableView<T> table = new ResultTableView<>(services, name);
        table.fitHeight(3, 12);
        table.setPlaceholder(Widgets.paragraph(WindowText.get("kernels.empty"), Styles.TEXT_MUTED));
        table.show(rows);
        return table;
    }

    private static <T> void select(ResultTableView<T> table, T row) {
        table.getSelectionModel().clearSelection();
        table.getSelectionModel().select(row);
        table.scrollTo(row);
    }

    private Node barsOf(List<KernelTotal> rows) {
        HorizontalBarChart bars = new HorizontalBarChart(BARS);
        bars.show(rows.stream()
                .limit(BARS)
                .map(total -> new HorizontalBarChart.Bar(
                        total.label.text(), total.durationsNs.getSum(), Palette.COMPUTE, () -> model.reveal(total)))
                .toList());
        return bars;
    }

    private static Stream<String> notesOf(Report<?> report) {
        return report.warnings().stream()
                .filter(warning -> Note.from(warning).kind() != WarningCode.NO_KERNELS)
                .limit(NOTES)
                .map(WindowText::of);
    }
}
