package dev.ridgeline.ui.gradients;

import atlantafx.base.theme.Styles;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.ResultTables;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.BucketTimes;
import dev.ridgeline.result.GradientTimes;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.ui.charts.StepBars;
import dev.ridgeline.ui.charts.StepTables;
import dev.ridgeline.ui.overview.Summary;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.support.Desk;
import dev.ridgeline.ui.support.Ink;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.ResultTableView;
import dev.ridgeline.ui.support.Widgets;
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
    private final Desk desk;

    public GradientsView(RunSession session, ObservableValue<Optional<Summary>> summary, Desk desk) {
        this.session = session;
        this.model = new GradientsViewModel(session, summary);
        this.desk = desk;
        setId("gradients");
        getChildren().add(Widgets.onceKnown(summary, this::pageOf));
    }

    private Node pageOf(Summary summary) {
        if (summary.backward().rows().stream()
                .allMatch(row -> row.figures().fpBpNs() == null && row.figures().backwardSpanNs() == null)) {
            return Widgets.placeholder(
                    Feather.TRENDING_UP,
                    Messages.get("gradients.empty")
                            + summary.coverage().gaps().stream()
                                    .filter(gap -> gap.code().equals("backward"))
                                    .limit(3)
                                    .map(gap -> "\n\n" + gap.message().replaceFirst("^backward[:,] ", ""))
                                    .collect(Collectors.joining()));
        }
        StepBars<BackwardTimes> bars = new StepBars<>(
                session,
                List.of(
                        new StepBars.Series<>("legend.forward", Ink.FORWARD, BackwardTimes::forwardSpanNs),
                        new StepBars.Series<>("legend.backward", Ink.COMPUTE, BackwardTimes::backwardSpanNs),
                        new StepBars.Series<>(
                                "legend.bothPasses",
                                Ink.STEEL,
                                times -> times.backwardSpanNs() == null ? times.fpBpNs() : null),
                        new StepBars.Series<>("legend.optimizer", Ink.OPTIMIZER, BackwardTimes::optimizerBusyNs)));
        bars.setId("backward-chart");
        bars.show(summary.backward().rows());
        ResultTableView<StepRow<BackwardTimes>> steps =
                StepTables.of(session, desk, "backward", ResultTables.backward(summary.backward()));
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
                                        step -> Messages.get("gradients.readiness", session.titleOf(step.ref())))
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
                Widgets.swatch(Ink.HIDDEN, "legend.hidden"),
                Widgets.swatch(Ink.EXPOSED, "legend.exposed"),
                Widgets.swatch(Ink.WAITING, "legend.waiting"));
    }

    private Node buckets() {
        return tableOf(
                "buckets",
                GradientsViewModel.Shown::bucketTable,
                (step, row, move) -> model.selectBucket(step, row.index(), move),
                BucketTimes::startNs);
    }

    private Node gradients() {
        return tableOf(
                "gradient-list",
                GradientsViewModel.Shown::gradientTable,
                model::selectGradient,
                GradientTimes::readyNs);
    }

    private interface Choice<T> {
        void make(GradientsViewModel.Shown step, T row, RunSession.@Nullable Move move);
    }

    private <T> Node tableOf(
            String name,
            Function<GradientsViewModel.Shown, ResultTable<StepRow<T>>> rows,
            Choice<T> choice,
            Function<T, @Nullable Long> startOf) {
        ResultTableView<StepRow<T>> table = new ResultTableView<>(desk, name);
        table.fitHeight(2, 8);
        table.setPlaceholder(Widgets.label(Messages.get("gradients." + name + ".none"), Styles.TEXT_MUTED));
        table.setOnChosen(row -> model.shown().getValue().ifPresent(step -> choice.make(step, row.figures(), null)));
        table.setOnActivated(row ->
                model.shown().getValue().ifPresent(step -> choice.make(step, row.figures(), RunSession.Move.ZOOM)));
        Widgets.follow(model.shown(), shown -> shown.map(rows).ifPresent(table::show));
        Widgets.follow(
                session.focus(),
                now -> now.ifPresent(focus -> table.mark(row -> row.capture().equals(focus.capture())
                        && Objects.equals(
                                startOf.apply(row.figures()),
                                focus.spot().span().startNs()))));
        return Widgets.card("gradients." + name, table, table.tools());
    }
}
