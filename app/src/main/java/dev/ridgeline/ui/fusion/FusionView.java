package dev.ridgeline.ui.fusion;

import atlantafx.base.theme.Styles;
import dev.ridgeline.advice.Advice;
import dev.ridgeline.advice.CostFit;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.advice.SavedPlan;
import dev.ridgeline.export.FusionTables;
import dev.ridgeline.model.Units;
import dev.ridgeline.ui.overview.NotesView;
import dev.ridgeline.ui.overview.VerdictCard;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.support.Desk;
import dev.ridgeline.ui.support.Ink;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.ResultTableView;
import dev.ridgeline.ui.support.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The verdict, the splits to compare and change, the evidence for them, and the setting. */
public final class FusionView extends StackPane {
    private final FusionViewModel model;
    private final Desk desk;

    public FusionView(RunSession session, Desk desk) {
        this.model = new FusionViewModel(session);
        this.desk = desk;
        setId("fusion");
        Widgets.follow(
                model.shown().map(Optional::isPresent),
                known -> getChildren()
                        .setAll(
                                known
                                        ? pageOf(model.shown().getValue().orElseThrow())
                                        : Widgets.placeholder(Feather.LOADER, Messages.get("verdict.pending"))));
    }

    private Node pageOf(Advice advice) {
        List<Node> parts = new ArrayList<>(List.of(new VerdictCard(model.session)));
        CostFit fit = advice.cost();
        if (advice.problem() != null && fit != null) {
            Node caps = Widgets.card(
                    "fusion.caps",
                    new CapChart(model),
                    Widgets.swatch(Ink.ACCENT, "fusion.oneCap"),
                    Widgets.swatch(Ink.HIDDEN, "plan.recommended"));
            parts.addAll(List.of(
                    schedules(),
                    ExportCard.of(model, desk),
                    Widgets.columns(caps, cost(advice, fit)),
                    plans(),
                    savedPlans()));
        } else {
            parts.add(
                    fit != null
                            ? cost(advice, fit)
                            : Widgets.placeholder(Feather.SCISSORS, Messages.get("fusion.empty")));
        }
        if (!advice.warnings().isEmpty()) {
            parts.add(Widgets.card(
                    "fusion.assumptions",
                    new VBox(
                            6,
                            advice.warnings().stream()
                                    .map(warning -> NotesView.line(Feather.INFO, warning.message()))
                                    .toArray(Node[]::new))));
        }
        return Widgets.page(parts.toArray(Node[]::new));
    }

    private Node schedules() {
        Label outcome = Widgets.paragraph("", Styles.TEXT_BOLD);
        outcome.setId("predicted");
        outcome.textProperty()
                .bind(model.shown()
                        .map(shown -> shown.map(FusionView::outcomeOf).orElse("")));
        Button reset = Widgets.iconButton(Feather.ROTATE_CCW, "fusion.reset", model::reset);
        reset.disableProperty()
                .bind(model.shown()
                        .map(shown -> shown.flatMap(advice -> advice.plan(NamedPlan.CUSTOM))
                                .isEmpty()));
        return Widgets.card(
                "fusion.schedules",
                new VBox(
                        6,
                        outcome,
                        new ScheduleChart(model),
                        Widgets.paragraph(Messages.get("fusion.hint"), Styles.TEXT_MUTED, Styles.TEXT_SMALL)),
                Widgets.swatch(Ink.HIDDEN, "legend.hidden"),
                Widgets.swatch(Ink.EXPOSED, "legend.exposed"),
                reset);
    }

    private static String outcomeOf(Advice advice) {
        NamedPlan plan = advice.chosen().orElseThrow();
        return Messages.get(
                "fusion.outcome",
                Messages.get("plan." + plan.name()),
                plan.ends().size(),
                Units.duration(plan.tailNs()),
                Units.duration(advice.plan(NamedPlan.CURRENT).orElse(plan).tailNs()));
    }

    private static Node cost(Advice advice, CostFit fit) {
        long largest = advice.chosen().stream()
                .flatMap(plan -> plan.bucketBytes().stream())
                .mapToLong(Long::longValue)
                .max()
                .orElse(0);
        String title = Messages.get(
                "fusion.cost",
                Messages.of(fit.source()),
                Units.duration(fit.alphaNs()),
                String.format(Locale.ROOT, "%.3g", fit.nsPerByte()));
        return Widgets.card(
                new Label(title),
                new CostChart(fit, largest),
                Widgets.swatch(Ink.TEXT, "fusion.measured"),
                Widgets.swatch(Ink.WAITING_STRIPE, "fusion.waited"));
    }

    private Node plans() {
        ResultTableView<FusionTables.Row> table = new ResultTableView<>(desk, "plans");
        table.fitHeight(3, 12);
        table.setOnActivated(row -> model.use(row.plan().ends()), "fusion.use");
        Widgets.follow(
                model.export(),
                now -> now.ifPresent(export ->
                        table.show(FusionTables.of(Map.of(model.session.run().name(), export.advice())))));
        return Widgets.card("fusion.plans", table, table.tools());
    }

    private Node savedPlans() {
        ResultTableView<SavedPlan> table = new ResultTableView<>(desk, "saved-plans");
        table.fitHeight(1, 6);
        table.setOnActivated(plan -> model.use(plan.ends()), "fusion.use");
        Widgets.follow(
                model.saved(),
                plans -> table.show(FusionTables.saved(model.session.run().name(), plans)));
        Button remove = Widgets.iconButton(
                Feather.TRASH_2,
                "fusion.removePlan",
                () -> model.remove(table.getSelectionModel().getSelectedItem()));
        remove.disableProperty()
                .bind(table.getSelectionModel().selectedItemProperty().isNull());
        Node card = Widgets.card("fusion.saved", table, remove, table.tools());
        Widgets.showIf(card, model.saved().map(plans -> !plans.isEmpty()));
        return card;
    }
}
