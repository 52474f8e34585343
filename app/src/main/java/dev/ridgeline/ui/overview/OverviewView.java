package dev.ridgeline.ui.overview;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.kernels.StepWork;
import dev.ridgeline.analysis.memory.LiveBlocks;
import dev.ridgeline.analysis.memory.MemoryAnalysis;
import dev.ridgeline.analysis.run.PhaseLatency;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.export.tables.StepTables;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.HorizontalBarChart;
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
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The figures, the picture of where a step goes, and the changes worth making. All else is folded. */
public final class OverviewView extends StackPane {
    private static final double CHART_HEIGHT = 150;
    private static final int BARS = 6;
    private static final int NOTES = 20;

    private final RunSession session;
    private final WindowServices services;
    private final Consumer<String> show;
    /** What holds the peak of the fullest capture. */
    private final ObjectProperty<Optional<MemoryAnalysis.AtMoments<LiveBlocks.Holder>>> peak =
            new SimpleObjectProperty<>(Optional.empty());

    /** @param show goes to the view of that name */
    public OverviewView(
            RunSession session,
            ObservableValue<Optional<RunOverview>> summary,
            WindowServices services,
            Consumer<String> show) {
        this.session = session;
        this.services = services;
        this.show = show;
        setId("overview");
        getChildren().add(Widgets.onceKnown(summary, this::pageOf));
    }

    private Node pageOf(RunOverview summary) {
        if (summary.isSummary()) {
            return new SummaryView(session, services);
        }
        boolean hasSteps = !summary.steps().rows().isEmpty();
        if (summary.contents().hasAllocations()) {
            session.background.run(
                    () -> session.facts().memory().analysis.ofFullest().map(own -> own.byOperator(null)), peak::set);
        }
        VBox more = new VBox(2, FindingsCard.others(session));
        if (hasSteps) {
            more.getChildren().add(Widgets.fold("fold-steps", WindowText.get("overview.table"), () -> table(summary)));
        }
        more.getChildren()
                .add(Widgets.fold("fold-coverage", WindowText.get("overview.coverage"), () -> coverage(summary)));
        return Widgets.page(
                heading(summary),
                new FigureTiles(
                        summary,
                        peak.map(known -> known.flatMap(
                                        at -> at.moments().stream().findFirst())
                                .map(StepRow::figures)),
                        show),
                hasSteps ? chart(summary) : pictureWithoutSteps(summary),
                new FindingsCard(session, show),
                new FusionGainCard(session, services, () -> show.accept("FUSION")),
                more);
    }

    private Node chart(RunOverview summary) {
        List<StepBarChart.Series<StepTimes>> series = new ArrayList<>(List.of(
                new StepBarChart.Series<>("legend.compute", Palette.COMPUTE, StepTimes::computingNs),
                new StepBarChart.Series<>("legend.idle", Palette.IDLE, StepFigures::idleNsOf)));
        if (summary.steps().rows().stream().anyMatch(row -> row.figures().notOverlappedNs() > 0)) {
            series.add(
                    1,
                    new StepBarChart.Series<>(
                            "legend.exposedCommunication", Palette.EXPOSED, StepTimes::notOverlappedNs));
        }
        StepBarChart<StepTimes> bars = new StepBarChart<>(session, series, CHART_HEIGHT);
        bars.setId("step-chart");
        bars.show(summary.steps().rows());
        VBox content = new VBox(2, bars);
        PhaseLatency.ofRuns(summary.steps().rows())
                .forEach(phase -> content.getChildren()
                        .add(Widgets.paragraph(
                                WindowText.of(StepTables.describe(phase)), Styles.TEXT_MUTED, Styles.TEXT_SMALL)));
        return Widgets.card("overview.chart", content, bars.legend().toArray(Node[]::new));
    }

    private Node pictureWithoutSteps(RunOverview summary) {
        if (summary.roles().isEmpty()) {
            return summary.contents().hasAllocations()
                    ? holders()
                    : Widgets.placeholder(Feather.BAR_CHART_2, "overview.noSteps");
        }
        HorizontalBarChart bars = new HorizontalBarChart(1);
        bars.show(summary.roleMediansNs().entrySet().stream()
                .limit(BARS)
                .map(role -> new HorizontalBarChart.Bar(
                        role.getKey(), role.getValue(), Palette.ofRole(role.getKey()), () -> show.accept("ROLES")))
                .toList());
        return Widgets.card("overview.roles", bars);
    }

    private Node holders() {
        HorizontalBarChart bars = new HorizontalBarChart(BARS, Units::bytes);
        peak.subscribe(known -> known.ifPresent(at -> bars.show(at.report().rows().stream()
                .map(StepRow::figures)
                .limit(BARS)
                .map(holder -> new HorizontalBarChart.Bar(
                        requireNonNullElse(holder.name(), "–"),
                        holder.bytes(),
                        Palette.COMPUTE,
                        () -> show.accept("MEMORY")))
                .toList())));
        return Widgets.card("overview.holders", bars);
    }

    private Node heading(RunOverview summary) {
        Label name = Widgets.label(session.run.name(), Styles.TITLE_3);
        name.setMinWidth(Region.USE_PREF_SIZE);
        HBox row = Widgets.row(10, name);
        if (summary.contents().isSynthetic()) {
            row.getChildren().add(badge("overview.synthetic"));
        }
        if (session.run.partial()) {
            row.getChildren().add(badge("overview.partial"));
        }
        Label source = Widgets.label(session.run.source(), Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        if (!summary.steps().rows().isEmpty()) {
            row.getChildren()
                    .add(Widgets.label(
                            summary.mainRole()
                                    .map(role -> WindowText.get("overview.medianOf", role))
                                    .orElse(WindowText.get("overview.median")),
                            Styles.TEXT_SMALL,
                            Styles.TEXT_MUTED));
        }
        source.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        row.getChildren().addAll(Widgets.spacer(), source);
        return row;
    }

    private static Label badge(String key) {
        Label badge = Widgets.label(WindowText.get(key), "badge");
        badge.setMinWidth(Region.USE_PREF_SIZE);
        return badge;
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

    private static Node coverage(RunOverview summary) {
        RunCoverage coverage = summary.coverage();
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
        summary.notes().stream()
                .limit(NOTES)
                .forEach(note -> lines.getChildren().add(NotesView.line(Feather.INFO, WindowText.of(note))));
        lines.setPadding(FindingsCard.UNFOLDED);
        lines.setId("coverage");
        return lines;
    }
}
