package dev.ridgeline.ui.fusion;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.ridgeline.advice.CostFit;
import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.advice.SavedPlan;
import dev.ridgeline.advice.StepPredictor;
import dev.ridgeline.export.tables.FusionTables;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.overview.NotesView;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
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
    private final WindowServices services;

    public FusionView(RunSession session, WindowServices services) {
        this.model = new FusionViewModel(session);
        this.services = services;
        setId("fusion");

        model.shown()
                .map(Optional::isPresent)
                .subscribe(known -> getChildren()
                        .setAll(
                                known
                                        ? pageOf(model.shown().getValue().orElseThrow())
                                        : Widgets.placeholder(Feather.LOADER, "verdict.pending")));
    }

    private Node pageOf(FusionResult advice) {
        List<Node> parts = new ArrayList<>(List.of(new VerdictCard(model.session)));
        CostFit fit = advice.cost();
        if (advice.input() != null && fit != null) {
            Node caps = Widgets.card(
                    "fusion.caps",
                    new CapChart(model),
                    Widgets.swatch(Palette.ACCENT, "fusion.oneCap"),
                    Widgets.swatch(Palette.HIDDEN, "plan.recommended"));
            parts.addAll(List.of(
                    schedules(),
                    advice.verdict() == Verdict.IMPROVES
                            ? ExportCard.of(model, services)
                            : Widgets.fold(
                                    "fold-setting",
                                    WindowText.get("fusion.settingAnyway"),
                                    () -> ExportCard.of(model, services)),
                    Widgets.columns(caps, cost(advice, fit)),
                    plans(),
                    savedPlans()));
        } else {
            parts.add(fit != null ? cost(advice, fit) : Widgets.placeholder(Feather.SCISSORS, "fusion.empty"));
        }
        if (!advice.warnings().isEmpty()) {
            parts.add(Widgets.card(
                    "fusion.assumptions",
                    new VBox(
                            6,
                            advice.warnings().stream()
                                    .map(warning -> NotesView.line(Feather.INFO, WindowText.of(warning)))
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
                        Widgets.paragraph(WindowText.get("fusion.hint"), Styles.TEXT_MUTED, Styles.TEXT_SMALL)),
                Widgets.swatch(Palette.HIDDEN, "legend.hidden"),
                Widgets.swatch(Palette.EXPOSED, "legend.exposed"),
                reset);
    }

    private static String outcomeOf(FusionResult advice) {
        NamedPlan plan = advice.chosen().orElseThrow();
        String tails = WindowText.get(
                "fusion.outcome",
                WindowText.get("plan." + plan.name()),
                plan.ends().size(),
                Units.duration(plan.tailNs()),
                Units.duration(advice.plan(NamedPlan.CURRENT).orElse(plan).tailNs()));
        StepPredictor.Step step = plan.step();
        return step == null
                ? tails
                : WindowText.get(
                        "fusion.outcomeStep",
                        tails,
                        Units.duration(step.ns()),
                        Units.duration(step.lowNs()),
                        Units.duration(step.highNs()),
                        Units.duration(requireNonNull(advice.measuredStepNs())));
    }

    private static Node cost(FusionResult advice, CostFit fit) {
        long largest = advice.chosen().stream()
                .flatMap(plan -> plan.bucketBytes().stream())
                .mapToLong(Long::longValue)
                .max()
                .orElse(0);
        String title = WindowText.get(
                "fusion.cost",
                WindowText.of(fit.source()),
                Units.duration(fit.alphaNs()),
                String.format(Locale.ROOT, "%.3g", fit.nsPerByte()));
        return Widgets.card(
                new Label(title),
                new CostChart(fit, largest),
                Widgets.swatch(Palette.TEXT, "fusion.measured"),
                Widgets.swatch(Palette.WAITING_STRIPE, "fusion.waited"));
    }

    private Node plans() {
        ResultTableView<FusionTables.Row> table = new ResultTableView<>(services, "plans");
        table.fitHeight(3, 12);
        table.setOnActivated(row -> model.use(row.plan().ends()), "fusion.use");
        model.export()
                .subscribe(now -> now.ifPresent(
                        export -> table.show(FusionTables.of(Map.of(model.session.run.name(), export.advice())))));
        return Widgets.card("fusion.plans", table, table.tools());
    }

    private Node savedPlans() {
        ResultTableView<SavedPlan> table = new ResultTableView<>(services, "saved-plans");
        table.fitHeight(1, 6);
        table.setOnActivated(plan -> model.use(plan.ends()), "fusion.use");
        model.saved().subscribe(plans -> table.show(FusionTables.saved(model.session.run.name(), plans)));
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
