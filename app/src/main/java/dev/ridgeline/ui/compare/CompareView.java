package dev.ridgeline.ui.compare;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.compare.Breakdown;
import dev.ridgeline.analysis.compare.FigureComparison;
import dev.ridgeline.analysis.compare.RelatedRuns;
import dev.ridgeline.analysis.compare.RunComparison;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.export.tables.ComparisonTables;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.charts.HorizontalBarChart;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.overview.NotesView;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.RunChoiceBox;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The open run against another of the workspace. It starts on one that looks like the same job, with the older of the two as A. */
public final class CompareView extends BorderPane {
    private static final int FIGURES_DRAWN = 6;
    private static final int CHANGES_TOLD = 4;
    private static final int NAME_CELLS = 60;

    /** A smaller share of the step is left to the table. */
    private static final double TOLD_SHARE = 0.001;

    /** @param fault why there is no comparison; empty if there is one */
    private record Outcome(String earlier, String later, Report<FigureComparison> report, String fault) {}

    private final RunSession session;
    private final ObservableList<StoredRun> runs;
    private final WindowServices services;
    private final LatestQueryRunner asking;
    private final StringProperty other = new SimpleStringProperty("");
    private final ComboBox<Breakdown> breakdown =
            Widgets.choice("compare-by", List.of(Breakdown.values()), WindowText::of);
    private final StackPane result = new StackPane();
    private boolean otherIsEarlier = true;

    /** @param first the name of the run to start with as A; empty to look for one */
    public CompareView(RunSession session, ObservableList<StoredRun> runs, String first, WindowServices services) {
        this.session = session;
        this.runs = runs;
        this.services = services;
        asking = session.latestQueryRunner();
        setId("compare");
        ObservableList<StoredRun> others = runs.filtered(run -> !run.name().equals(session.run.name()));
        ComboBox<String> choice = RunChoiceBox.of("compare-with", others, other, "compare.choose");
        Button swap = Widgets.button(Feather.REPEAT, "compare.swap", () -> {
            otherIsEarlier = !otherIsEarlier;
            ask();
        });
        swap.getStyleClass().add("compact");
        setCenter(Widgets.page(
                Widgets.row(
                        8, Widgets.label(WindowText.get("compare.with", session.run.name())), choice, breakdown, swap),
                result));
        other.subscribe((before, now) -> {
            otherIsEarlier = now.equals(first)
                    || chosen().filter(run -> run.originNs() > session.run.originNs())
                            .isEmpty();
            ask();
        });
        breakdown.valueProperty().subscribe((before, now) -> ask());
        others.stream().filter(run -> run.name().equals(first)).forEach(run -> other.set(first));
        // Runs can arrive while the view is hidden.
        visibleProperty().subscribe(isVisible -> {
            if (isVisible && other.get().isEmpty()) {
                suggest(List.copyOf(others));
            }
        });
    }

    private void suggest(List<StoredRun> others) {
        result.getChildren().setAll(Widgets.placeholder(Feather.LOADER, "status.working"));
        asking.submit(
                progress -> RelatedRuns.closestTo(session.run, others, progress),
                found -> found.ifPresentOrElse(
                        run -> other.set(run.name()),
                        () -> result.getChildren()
                                .setAll(Widgets.placeholder(
                                        Feather.COLUMNS, others.isEmpty() ? "lacks.runs" : "compare.noneAlike"))));
    }

    private Optional<StoredRun> chosen() {
        return runs.stream().filter(run -> run.name().equals(other.get())).findFirst();
    }

    private void ask() {
        Breakdown by = breakdown.getValue();
        boolean isEarlier = otherIsEarlier;
        asking.cancel();
        result.getChildren()
                .setAll(Widgets.placeholder(Feather.COLUMNS, chosen().isEmpty() ? "compare.choose" : "status.working"));
        chosen().ifPresent(run -> asking.submit(
                progress -> {
                    RunAnalysis own = session.analysis().watchedBy(progress);
                    RunAnalysis theirs = RunAnalysis.of(run).inferringSteps().watchedBy(progress);
                    return isEarlier ? compare(theirs, own, by) : compare(own, theirs, by);
                },
                found -> result.getChildren().setAll(resultOf(found))));
    }

    private static Outcome compare(RunAnalysis earlier, RunAnalysis later, Breakdown breakdown) {
        try {
            return new Outcome(earlier.name(), later.name(), RunComparison.of(earlier, later, breakdown), "");
        } catch (RidgelineException unlike) {
            return new Outcome(
                    earlier.name(), later.name(), new RowReport<>(List.of(), List.of()), WindowText.reason(unlike));
        }
    }

    private Node resultOf(Outcome outcome) {
        if (!outcome.fault.isEmpty()) {
            return Widgets.placeholderWithText(Feather.COLUMNS, outcome.fault);
        }
        VBox parts = new VBox(12, answerOf(outcome));
        outcome.report
                .warnings()
                .forEach(warning ->
                        parts.getChildren().add(NotesView.line(Feather.ALERT_TRIANGLE, WindowText.of(warning))));
        List<HorizontalBarChart.Bar> drawn = outcome.report.rows().stream()
                .filter(row -> row.difference() != null
                        && row.figure().kind() != FigureComparison.Kind.KERNEL
                        && !row.figure().isBytes())
                .sorted(Comparator.comparing(row -> !row.figure().isOverall()))
                .filter(row -> row.figure().role() == null)
                .limit(FIGURES_DRAWN)
                .flatMap(row -> Stream.of(
                        new HorizontalBarChart.Bar(
                                labelOf(row.figure()),
                                requireNonNull(row.before()).median(),
                                Palette.STEEL,
                                () -> {}),
                        new HorizontalBarChart.Bar(
                                "", requireNonNull(row.after()).median(), Palette.ACCENT, () -> {})))
                .toList();
        if (!drawn.isEmpty()) {
            HorizontalBarChart bars = new HorizontalBarChart(drawn.size());
            bars.show(drawn);
            parts.getChildren()
                    .add(Widgets.card(
                            "compare.chart",
                            bars,
                            Widgets.namedSwatch(Palette.STEEL, "A: " + outcome.earlier),
                            Widgets.namedSwatch(Palette.ACCENT, "B: " + outcome.later)));
        }
        parts.getChildren()
                .add(tableOf(
                        "comparison",
                        "compare.table",
                        ComparisonTables.times(
                                ComparisonTables.all(outcome.earlier, outcome.later, outcome.report, null))));
        ResultTable<FigureComparison> sizes = ComparisonTables.memory(outcome.report);
        if (!sizes.rows().isEmpty()) {
            parts.getChildren().add(tableOf("comparison-memory", "compare.memory", sizes));
        }
        return parts;
    }

    /** How long the job takes, and then the parts that changed most. */
    private static Node answerOf(Outcome outcome) {
        VBox answer = new VBox(
                3,
                Widgets.paragraph(
                        WindowText.get("compare.heading", outcome.earlier, outcome.later), Styles.TEXT_MUTED));
        answer.setId("compare-answer");
        answer.getStyleClass().addAll("section", "answer");
        List<FigureComparison> shared = outcome.report.rows().stream()
                .filter(row -> row.difference() != null)
                .toList();
        shared.stream()
                .filter(row -> row.figure().isOverall())
                .sorted(largestFirst())
                .limit(1)
                .forEach(row -> answer.getChildren().add(Widgets.paragraph(sentenceOf(row), Styles.TEXT_BOLD)));
        double leastNs = TOLD_SHARE
                * (double) shared.stream()
                        .filter(row -> row.figure().isOverall())
                        .mapToLong(row -> requireNonNull(row.before()).median())
                        .max()
                        .orElse(0);
        List<FigureComparison> changed = shared.stream()
                .filter(row -> !row.figure().isOverall() && !row.verdict().equals("same"))
                .filter(row -> row.figure().isBytes() || (double) Math.abs(requireNonNull(row.difference())) >= leastNs)
                .sorted(largestFirst())
                .toList();
        Stream.concat(
                        changed.stream().filter(row -> !row.figure().isBytes()).limit(CHANGES_TOLD),
                        changed.stream()
                                .filter(row -> row.figure().kind() == FigureComparison.Kind.MEMORY)
                                .limit(1))
                .forEach(row -> answer.getChildren().add(Widgets.paragraph(sentenceOf(row))));
        if (changed.isEmpty()) {
            answer.getChildren().add(Widgets.paragraph(WindowText.get("compare.noPart")));
        }
        return answer;
    }

    private static Comparator<FigureComparison> largestFirst() {
        return Comparator.comparingLong(row -> -Math.abs(requireNonNull(row.difference())));
    }

    private static String sentenceOf(FigureComparison row) {
        LongFunction<String> withUnit = row.figure().isBytes() ? Units::bytes : Units::roughDuration;
        return WindowText.get(
                row.verdict().equals("same") ? "compare.same" : "compare.changed",
                labelOf(row.figure()),
                withUnit.apply(requireNonNull(row.before()).median()),
                withUnit.apply(requireNonNull(row.after()).median()),
                withUnit.apply(Math.abs(requireNonNull(row.difference()))),
                Message.word(row.verdict()));
    }

    private Node tableOf(String id, String key, ResultTable<FigureComparison> rows) {
        ResultTableView<FigureComparison> table = new ResultTableView<>(services, id);
        table.fitHeight(1, 24);
        // The command's table has the names that scripts use.
        table.show(rows.withReplaced(TableColumn.text("name", "name", row -> nameOf(row.figure()))));
        return Widgets.card(key, table, table.tools());
    }

    /** With its rank, step or role. */
    private static String labelOf(FigureComparison.Figure figure) {
        String place = figure.rank() != null
                ? WindowText.get("compare.rank", figure.rank()) + ": "
                : figure.step() != null ? WindowText.get("chart.step", figure.step()) + ": " : "";
        return place
                + (figure.role() == null || figure.kind() == FigureComparison.Kind.ROLE ? "" : figure.role() + ": ")
                + TextFitting.fitAroundMiddle(nameOf(figure), NAME_CELLS);
    }

    private static String nameOf(FigureComparison.Figure figure) {
        boolean isOurs = Set.of(FigureComparison.Kind.STEP, FigureComparison.Kind.PHASE, FigureComparison.Kind.MEMORY)
                .contains(figure.kind());
        return isOurs ? WindowText.get("compare.figure." + figure.name()) : WindowText.of(figure.title());
    }
}
