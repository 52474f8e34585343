package dev.ridgeline.ui.gradients;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.run.CoverageSummary;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.StepTables;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.BucketTimes;
import dev.ridgeline.result.GradientTimes;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.ui.charts.StepBarChart;
import dev.ridgeline.ui.charts.StepTableViews;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.gradients.GradientsViewModel.Shown;
import dev.ridgeline.ui.overview.RunOverview;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** BP times across steps and ranks, and below them the chosen step. */
public final class GradientsView extends StackPane {
    private final RunSession session;
    private final GradientsViewModel model;
    private final WindowServices services;

    public GradientsView(RunSession session, ObservableValue<Optional<RunOverview>> summary, WindowServices services) {
        this.session = session;
        this.model = new GradientsViewModel(session, summary);
        this.services = services;
        setId("gradients");
        getChildren().add(Widgets.onceKnown(summary, this::pageOf));
    }

    private Node pageOf(RunOverview summary) {
        if (summary.backward().rows().stream()
                .allMatch(row -> row.figures().fpBpNs() == null && row.figures().backwardSpanNs() == null)) {
            return Widgets.placeholderWithText(
                    Feather.TRENDING_UP,
                    WindowText.get("gradients.empty")
                            + summary.coverage().gaps().stream()
                                    .filter(gap -> gap.code().equals("backward"))
                                    .limit(3)
                                    .map(gap -> "\n\n" + WindowText.of(((CoverageSummary.Gap) gap).withoutCommand()))
                                    .collect(Collectors.joining()));
        }
        StepBarChart<BackwardTimes> bars = new StepBarChart<>(
                session,
                List.of(
                        new StepBarChart.Series<>("legend.forward", Palette.FORWARD, BackwardTimes::forwardSpanNs),
                        new StepBarChart.Series<>("legend.backward", Palette.COMPUTE, BackwardTimes::backwardSpanNs),
                        new StepBarChart.Series<>(
                                "legend.bothPasses",
                                Palette.STEEL,
                                times -> times.backwardSpanNs() == null ? times.fpBpNs() : null),
                        new StepBarChart.Series<>(
                                "legend.optimizer", Palette.OPTIMIZER, BackwardTimes::optimizerBusyNs)),
                190);
        bars.setId("backward-chart");
        bars.show(summary.backward().rows());
        ResultTableView<StepRow<BackwardTimes>> steps =
                StepTableViews.of(session, services, "backward", StepTables.backward(summary.backward()));
        return Widgets.page(
                Widgets.card("gradients.chart", bars, bars.legend().toArray(Node[]::new)),
                readiness(),
                buckets(),
                gradients(),
                Widgets.card("gradients.table", steps, steps.tools()));
    }

    private Node readiness() {
        Label title = new Label();
        title.setId("chosen-step");
        title.textProperty()
                .bind(model.shown()
                        .map(shown -> shown.map(
                                        step -> WindowText.get("gradients.readiness", session.titleOf(step.ref())))
                                .orElse("")));
        Label overlap = Widgets.paragraph("", Styles.TEXT_MUTED);
        overlap.setId("overlap");
        overlap.textProperty()
                .bind(model.shown()
                        .map(shown -> shown.map(step -> GradientsViewModel.overlapOf(
                                        step.detail().summary().backward()))
                                .orElse("")));
        return Widgets.card(
                title,
                new VBox(8, overlap, new ReadinessChart(model)),
                Widgets.swatch(Palette.HIDDEN, "legend.hidden"),
                Widgets.swatch(Palette.EXPOSED, "legend.exposed"),
                Widgets.swatch(Palette.WAITING, "legend.delay"));
    }

    private Node buckets() {
        return tableOf(
                "buckets",
                Shown::bucketTable,
                (step, row, move) -> model.selectBucket(step, row.index(), move),
                BucketTimes::startNs);
    }

    private Node gradients() {
        return tableOf("gradient-list", Shown::gradientTable, model::selectGradient, GradientTimes::readyNs);
    }

    private interface Choice<T> {
        void make(Shown step, T row, RunSession.@Nullable Move move);
    }

    private <T> Node tableOf(
            String name,
            Function<Shown, ResultTable<StepRow<T>>> rows,
            Choice<T> choice,
            Function<T, @Nullable Long> startOf) {
        ResultTableView<StepRow<T>> table = new ResultTableView<>(services, name);
        table.fitHeight(2, 8);
        table.setPlaceholder(Widgets.label(WindowText.get("gradients." + name + ".none"), Styles.TEXT_MUTED));
        table.setOnChosen(row -> model.shown().getValue().ifPresent(step -> choice.make(step, row.figures(), null)));
        table.setOnActivated(row ->
                model.shown().getValue().ifPresent(step -> choice.make(step, row.figures(), RunSession.Move.ZOOM)));
        model.shown().subscribe(shown -> shown.map(rows).ifPresent(table::show));
        session.focus()
                .subscribe(now ->
                        now.ifPresent(focus -> table.mark(row -> row.capture().equals(focus.capture())
                                && Objects.equals(
                                        startOf.apply(row.figures()),
                                        focus.position().span().startNs()))));
        return Widgets.card("gradients." + name, table, table.tools());
    }
}
