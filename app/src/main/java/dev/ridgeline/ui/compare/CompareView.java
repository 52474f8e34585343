package dev.ridgeline.ui.compare;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.compare.Breakdown;
import dev.ridgeline.analysis.compare.FigureComparison;
import dev.ridgeline.analysis.compare.RunComparison;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.ComparisonTables;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.charts.HorizontalBarChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.overview.NotesView;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The open run as B, against another of the workspace as A. */
public final class CompareView extends StackPane {
    private static final int FIGURES_DRAWN = 6;

    /** @param fault why there is no comparison; empty if there is one */
    private record Outcome(String earlier, Report<FigureComparison> report, String fault) {}

    private final RunSession session;
    private final WindowServices services;

    /** @param first the name of the run to start with as A */
    public CompareView(RunSession session, List<StoredRun> runs, String first, WindowServices services) {
        this.session = session;
        this.services = services;
        setId("compare");
        LatestQueryRunner asking = session.latestQueryRunner();
        ObjectProperty<Optional<Outcome>> outcome = new SimpleObjectProperty<>(Optional.empty());
        // Runs can arrive while the view is hidden.
        visibleProperty().subscribe(visible -> {
            List<StoredRun> others = runs.stream()
                    .filter(run -> !run.name().equals(session.run.name()))
                    .toList();
            if (!visible) {
                return;
            } else if (others.isEmpty()) {
                getChildren().setAll(Widgets.placeholder(Feather.COLUMNS, "compare.empty"));
                return;
            }
            ComboBox<StoredRun> earlier = Widgets.choice("compare-with", others, StoredRun::name);
            String wanted = outcome.get().map(Outcome::earlier).orElse(first);
            others.stream().filter(run -> run.name().equals(wanted)).forEach(earlier::setValue);
            ComboBox<Breakdown> breakdown = Widgets.choice("compare-by", List.of(Breakdown.values()), WindowText::of);
            Runnable ask = () -> {
                StoredRun run = earlier.getValue();
                Breakdown by = breakdown.getValue();
                asking.submit(progress -> compare(run, by, progress), found -> outcome.set(Optional.of(found)));
            };
            earlier.valueProperty().subscribe(run -> ask.run());
            breakdown.valueProperty().subscribe(ask);
            getChildren()
                    .setAll(Widgets.page(
                            Widgets.row(
                                    8,
                                    Widgets.label(WindowText.get("compare.earlier")),
                                    earlier,
                                    Widgets.label(WindowText.get("compare.later", session.run.name())),
                                    breakdown),
                            Widgets.onceKnown(outcome, this::resultOf)));
        });
    }

    private Outcome compare(StoredRun earlier, Breakdown breakdown, Progress progress) {
        try {
            return new Outcome(
                    earlier.name(),
                    RunComparison.of(
                            RunAnalysis.of(earlier).watchedBy(progress),
                            session.analysis().watchedBy(progress),
                            breakdown),
                    "");
        } catch (RidgelineException unlike) {
            return new Outcome(earlier.name(), new RowReport<>(List.of(), List.of()), WindowText.reason(unlike));
        }
    }

    private Node resultOf(Outcome outcome) {
        if (!outcome.fault.isEmpty()) {
            return Widgets.placeholderWithText(Feather.COLUMNS, outcome.fault);
        }
        VBox parts = new VBox(12);
        outcome.report
                .warnings()
                .forEach(warning ->
                        parts.getChildren().add(NotesView.line(Feather.ALERT_TRIANGLE, WindowText.of(warning))));
        HorizontalBarChart bars = new HorizontalBarChart(2 * FIGURES_DRAWN);
        bars.show(outcome.report.rows().stream()
                .filter(row -> row.difference() != null
                        && row.figure().kind() != FigureComparison.Kind.KERNEL
                        && !row.figure().isBytes())
                .sorted(Comparator.comparing(row -> !row.figure().isOverall()))
                .filter(row -> row.figure().role() == null)
                .limit(FIGURES_DRAWN)
                .flatMap(row -> Stream.of(
                        new HorizontalBarChart.Bar(
                                labelOf(row.figure()) + " A",
                                requireNonNull(row.before()).median(),
                                Palette.STEEL,
                                () -> {}),
                        new HorizontalBarChart.Bar(
                                "B", requireNonNull(row.after()).median(), Palette.ACCENT, () -> {})))
                .toList());
        ResultTableView<FigureComparison> table = new ResultTableView<>(services, "comparison");
        table.fitHeight(3, 24);
        table.show(ComparisonTables.times(
                ComparisonTables.all(outcome.earlier, session.run.name(), outcome.report, null)));
        parts.getChildren()
                .addAll(Widgets.card("compare.chart", bars), Widgets.card("compare.table", table, table.tools()));
        ResultTable<FigureComparison> sizes = ComparisonTables.memory(outcome.report);
        if (!sizes.rows().isEmpty()) {
            ResultTableView<FigureComparison> memory = new ResultTableView<>(services, "comparison-memory");
            memory.fitHeight(1, 10);
            memory.show(sizes);
            parts.getChildren()
                    .add(1 + outcome.report.warnings().size(), Widgets.card("compare.memory", memory, memory.tools()));
        }
        return parts;
    }

    private static String labelOf(FigureComparison.Figure figure) {
        String place = figure.rank() != null
                ? WindowText.get("compare.rank", figure.rank()) + ": "
                : figure.step() != null ? WindowText.get("chart.step", figure.step()) + ": " : "";
        return place + WindowText.of(figure.title());
    }
}
