package dev.ridgeline.ui.overview;

import atlantafx.base.theme.Styles;
import dev.ridgeline.export.ResultTables;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.ui.charts.StepBars;
import dev.ridgeline.ui.charts.StepTables;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.support.Desk;
import dev.ridgeline.ui.support.Ink;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.ResultTableView;
import dev.ridgeline.ui.support.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    private final Desk desk;

    public OverviewView(RunSession session, ObservableValue<Optional<Summary>> summary, Desk desk) {
        this.session = session;
        this.desk = desk;
        setId("overview");
        getChildren().add(Widgets.onceKnown(summary, this::pageOf));
    }

    private Node pageOf(Summary summary) {
        List<Node> parts =
                new ArrayList<>(List.of(heading(summary), new FindingsCard(session), new VerdictCard(session)));
        if (summary.steps().rows().isEmpty()) {
            parts.add(Widgets.card(
                    "overview.chart", Widgets.placeholder(Feather.BAR_CHART_2, Messages.get("overview.noSteps"))));
        } else {
            parts.addAll(List.of(figures(summary), chart(summary), table(summary)));
        }
        parts.add(Widgets.card("overview.coverage", coverage(summary.coverage())));
        return Widgets.page(parts.toArray(Node[]::new));
    }

    private Node heading(Summary summary) {
        Label name = Widgets.label(session.run().name(), Styles.TITLE_3);
        name.setMinWidth(Region.USE_PREF_SIZE);
        HBox row = Widgets.row(10, name);
        if (summary.synthetic()) {
            row.getChildren().add(badge("overview.synthetic"));
        }
        if (session.run().partial()) {
            row.getChildren().add(badge("overview.partial"));
        }
        Label source = Widgets.label(session.run().source(), Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        source.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        row.getChildren().addAll(Widgets.spacer(), source);
        return row;
    }

    private static Label badge(String key) {
        Label badge = Widgets.label(Messages.get(key), "badge");
        badge.setMinWidth(Region.USE_PREF_SIZE);
        return badge;
    }

    private static Node figures(Summary summary) {
        FlowPane tiles = new FlowPane(TILE_GAP, TILE_GAP);
        ObservableValue<Double> tileWidth = tiles.widthProperty()
                .map(Number::doubleValue)
                .map(width -> Math.floor((width + TILE_GAP) / (width < NARROW ? 3 : 6)) - TILE_GAP - 1);
        for (Summary.Figure figure :
                summary.mainRole().map(summary::ofRole).orElse(summary).figures()) {
            Label value = Widgets.label(figure.ns() == null ? "–" : Units.duration(figure.ns()), "figure");
            VBox tile = new VBox(
                    1,
                    Widgets.label(Messages.get(figure.key()), Styles.TEXT_SMALL),
                    value,
                    Widgets.label(
                            figure.ns() == null ? Messages.get("overview.unknown") : figure.note(),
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
                                .map(role -> Messages.get("overview.medianOf", role))
                                .orElse(Messages.get("overview.median")),
                        Styles.TEXT_SMALL,
                        Styles.TEXT_MUTED),
                tiles);
    }

    private Node chart(Summary summary) {
        StepBars<StepTimes> bars = new StepBars<>(
                session,
                List.of(
                        new StepBars.Series<>("legend.compute", Ink.COMPUTE, StepTimes::computingNs),
                        new StepBars.Series<>("legend.exposedCommunication", Ink.EXPOSED, StepTimes::notOverlappedNs),
                        new StepBars.Series<>("legend.idle", Ink.IDLE, StepTimes::freeNs)));
        bars.setId("step-chart");
        bars.show(summary.steps().rows());
        return Widgets.card("overview.chart", bars, bars.legend().toArray(Node[]::new));
    }

    private Node table(Summary summary) {
        ResultTableView<StepRow<StepTimes>> table =
                StepTables.of(session, desk, "steps", ResultTables.steps(summary.steps()));
        return Widgets.card("overview.table", table, table.tools());
    }

    private static Node coverage(RunCoverage coverage) {
        Integer expected = coverage.expectedRanks();
        String ranks = coverage.ranks().isEmpty()
                ? Messages.get("runs.noRanks")
                : expected == null
                        ? Messages.get("coverage.ranks", Units.ranges(coverage.ranks()))
                        : Messages.get(
                                "coverage.ranksOf",
                                Units.ranges(coverage.ranks()),
                                coverage.ranks().size(),
                                expected);
        VBox lines = new VBox(
                6,
                Widgets.paragraph(ranks + "  ·  "
                        + Messages.get("coverage.steps", coverage.steps().size())
                        + (coverage.roles().isEmpty()
                                ? ""
                                : "  ·  " + Messages.get("coverage.roles", String.join(", ", coverage.roles())))));
        coverage.gaps().forEach(gap -> lines.getChildren().add(NotesView.line(Feather.ALERT_TRIANGLE, gap.message())));
        if (coverage.gaps().isEmpty()) {
            lines.getChildren().add(NotesView.line(Feather.CHECK_CIRCLE, Messages.get("coverage.complete")));
        }
        lines.setId("coverage");
        return lines;
    }
}
