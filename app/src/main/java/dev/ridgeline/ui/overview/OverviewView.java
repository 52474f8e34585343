package dev.ridgeline.ui.overview;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.kernels.StepWork;
import dev.ridgeline.analysis.run.PhaseLatency;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.export.tables.StepTables;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.StepBarChart;
import dev.ridgeline.ui.charts.StepTableViews;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The answer first, then the headline figures, the steps and the coverage. */
public final class OverviewView extends StackPane {
    private static final double TILE_GAP = 12;

    /** Below this width the figures take two lines. */
    private static final double NARROW = 960;

    private final RunSession session;
    private final WindowServices services;

    public OverviewView(RunSession session, ObservableValue<Optional<RunOverview>> summary, WindowServices services) {
        this.session = session;
        this.services = services;
        setId("overview");
        getChildren().add(Widgets.onceKnown(summary, this::pageOf));
    }

    private Node pageOf(RunOverview summary) {
        List<Node> parts =
                new ArrayList<>(List.of(heading(summary), new FindingsCard(session), new VerdictCard(session)));
        if (summary.steps().rows().isEmpty()) {
            parts.add(Widgets.card("overview.chart", Widgets.placeholder(Feather.BAR_CHART_2, "overview.noSteps")));
        } else {
            parts.addAll(List.of(figures(summary), chart(summary), table(summary)));
        }
        parts.add(Widgets.card("overview.coverage", coverage(summary.coverage())));
        return Widgets.page(parts.toArray(Node[]::new));
    }

    private Node heading(RunOverview summary) {
        Label name = Widgets.label(session.run.name(), Styles.TITLE_3);
        name.setMinWidth(Region.USE_PREF_SIZE);
        HBox row = Widgets.row(10, name);
        if (summary.synthetic()) {
            row.getChildren().add(badge("overview.synthetic"));
        }
        if (session.run.partial()) {
            row.getChildren().add(badge("overview.partial"));
        }
        Label source = Widgets.label(session.run.source(), Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        source.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        row.getChildren().addAll(Widgets.spacer(), source);
        return row;
    }

    private static Label badge(String key) {
        Label badge = Widgets.label(WindowText.get(key), "badge");
        badge.setMinWidth(Region.USE_PREF_SIZE);
        return badge;
    }

    private static Node figures(RunOverview summary) {
        FlowPane tiles = new FlowPane(TILE_GAP, TILE_GAP);
        ObservableValue<Double> tileWidth = tiles.widthProperty()
                .map(Number::doubleValue)
                .map(width -> Math.floor((width + TILE_GAP) / (width < NARROW ? 3 : 6)) - TILE_GAP - 1);
        for (RunOverview.Figure figure :
                summary.mainRole().map(summary::ofRole).orElse(summary).figures()) {
            Label value = Widgets.label(figure.ns() == null ? "–" : Units.duration(figure.ns()), "figure");
            VBox tile = new VBox(
                    1,
                    Widgets.label(WindowText.get(figure.key()), Styles.TEXT_SMALL),
                    value,
                    Widgets.label(
                            figure.ns() == null ? WindowText.get("overview.unknown") : figure.note(),
                            Styles.TEXT_SMALL,
                            Styles.TEXT_MUTED));
            tile.getStyleClass().add("section");
            tile.prefWidthProperty().bind(tileWidth);
            tiles.getChildren().add(tile);
        }
        return new VBox(
                6,
                Widgets.label(
                        summary.mainRole()
                                .map(role -> WindowText.get("overview.medianOf", role))
                                .orElse(WindowText.get("overview.median")),
                        Styles.TEXT_SMALL,
                        Styles.TEXT_MUTED),
                tiles);
    }

    private Node chart(RunOverview summary) {
        StepBarChart<StepTimes> bars = new StepBarChart<>(
                session,
                List.of(
                        new StepBarChart.Series<>("legend.compute", Palette.COMPUTE, StepTimes::computingNs),
                        new StepBarChart.Series<>(
                                "legend.exposedCommunication", Palette.EXPOSED, StepTimes::notOverlappedNs),
                        new StepBarChart.Series<>("legend.idle", Palette.IDLE, StepFigures::idleNsOf)));
        bars.setId("step-chart");
        bars.show(summary.steps().rows());
        VBox content = new VBox(4, bars);
        PhaseLatency.ofRuns(summary.steps().rows())
                .forEach(phase -> content.getChildren()
                        .add(Widgets.paragraph(
                                WindowText.of(StepTables.describe(phase)), Styles.TEXT_MUTED, "inferred-steps")));
        return Widgets.card("overview.chart", content, bars.legend().toArray(Node[]::new));
    }

    /** FLOPs need the kernels' shapes, so the rest of the page does not wait for them. */
    private Node table(RunOverview summary) {
        ObjectProperty<Optional<StepWork>> work = new SimpleObjectProperty<>(Optional.empty());
        session.background.run(
                () -> new StepWork(List.of(session.analysis()), null), found -> work.set(Optional.of(found)));
        return Widgets.onceKnown(work, known -> {
            ResultTableView<StepRow<StepTimes>> table =
                    StepTableViews.of(session, services, "steps", StepTables.steps(summary.steps(), known));
            return Widgets.card("overview.table", table, table.tools());
        });
    }

    private static Node coverage(RunCoverage coverage) {
        Integer expected = coverage.expectedRanks();
        String ranks = coverage.ranks().isEmpty()
                ? WindowText.get("runs.noRanks")
                : expected == null
                        ? WindowText.get("coverage.ranks", Units.ranges(coverage.ranks()))
                        : WindowText.get(
                                "coverage.ranksOf",
                                Units.ranges(coverage.ranks()),
                                coverage.ranks().size(),
                                expected);
        VBox lines = new VBox(
                6,
                Widgets.paragraph(ranks + "  ·  "
                        + WindowText.get("coverage.steps", coverage.steps().size())
                        + (coverage.roles().isEmpty()
                                ? ""
                                : "  ·  " + WindowText.get("coverage.roles", String.join(", ", coverage.roles())))));
        coverage.gaps()
                .forEach(gap -> lines.getChildren().add(NotesView.line(Feather.ALERT_TRIANGLE, WindowText.of(gap))));
        if (coverage.gaps().isEmpty()) {
            lines.getChildren().add(NotesView.line(Feather.CHECK_CIRCLE, WindowText.get("coverage.complete")));
        }
        lines.setId("coverage");
        return lines;
    }
}
