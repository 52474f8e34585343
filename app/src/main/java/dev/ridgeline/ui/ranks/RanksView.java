package dev.ridgeline.ui.ranks;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.ranks.LinkBandwidth;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.ranks.WaitTotals;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.export.tables.FindingTables;
import dev.ridgeline.export.tables.RankTables;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunFindings;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.TimelinePosition;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The stragglers, a heat map of ranks by steps, and the links. */
public final class RanksView extends StackPane {
    /** What the heat map can show. */
    private enum Heat {
        CAUSED(Palette.WAITING_STRIPE, facts -> cells(facts.waits().steps(), WaitTotals::causedNs)),
        WAITED(Palette.WAITING_STRIPE, facts -> cells(facts.waits().steps(), WaitTotals::waitingNs)),
        COMPUTING(Palette.COMPUTE, facts -> times(facts, StepTimes::computingNs)),
        EXPOSED(Palette.EXPOSED, facts -> times(facts, StepTimes::notOverlappedNs)),
        IDLE(Palette.MUTED, facts -> times(facts, StepFigures::idleNsOf));

        private final Palette colour;

        @SuppressWarnings("ImmutableEnumChecker")
        private final Function<RunFacts, List<StepRow<Long>>> cellsOf;

        Heat(Palette colour, Function<RunFacts, List<StepRow<Long>>> cellsOf) {
            this.colour = colour;
            this.cellsOf = cellsOf;
        }
    }

    private static final Set<String> RULES = Set.of("straggler", "expert_load");

    private final RunSession session;
    private final WindowServices services;

    public RanksView(RunSession session, WindowServices services) {
        this.session = session;
        this.services = services;
        setId("ranks");
        getChildren().add(Widgets.onceKnown(session.diagnosis(), this::pageOf));
    }

    private Node pageOf(RunFindings diagnosis) {
        RunFacts facts = diagnosis.facts();
        VBox answer = new VBox(4);
        answer.setId("stragglers");
        answer.getStyleClass().addAll("section", "answer");
        diagnosis.findings().stream()
                .map(FindingTables.Row::finding)
                .filter(finding -> RULES.contains(finding.rule()))
                .forEach(finding -> answer.getChildren()
                        .addAll(
                                Widgets.paragraph(WindowText.of(finding.headline()), Styles.TEXT_BOLD),
                                Widgets.paragraph(
                                        Stream.concat(finding.evidence().stream(), Stream.ofNullable(finding.remedy()))
                                                .map(WindowText::of)
                                                .collect(Collectors.joining(" ")),
                                        Styles.TEXT_MUTED)));
        diagnosis.findings().stream()
                .map(FindingTables.Row::finding)
                .filter(finding -> RULES.contains(finding.rule()))
                .flatMap(finding -> Stream.ofNullable(finding.place()))
                .findFirst()
                .ifPresent(place -> answer.getChildren()
                        .add(Widgets.link(WindowText.get("findings.show"), () -> session.reveal(place))));
        return Widgets.page(answer, heatMap(facts), ranks(facts), links(facts));
    }

    private Node heatMap(RunFacts facts) {
        HeatMap map = new HeatMap(session);
        ComboBox<Heat> figure = Widgets.choice("heat", List.of(Heat.values()), WindowText::of);
        figure.setValue(Heat.CAUSED.cellsOf.apply(facts).isEmpty() ? Heat.COMPUTING : Heat.CAUSED);
        figure.valueProperty().subscribe(heat -> map.show(heat.cellsOf.apply(facts), heat.colour));
        return Widgets.card("ranks.heat", map, figure);
    }

    private Node ranks(RunFacts facts) {
        ResultTableView<RankWaits.Rank> table = new ResultTableView<>(services, "rank-list");
        table.fitHeight(1, 12);
        table.show(RankTables.ranks(new RowReport<>(facts.waits().ranks(), List.of())));
        table.setOnActivated(rank -> rank.waits()
                .worstCaused()
                .ifPresentOrElse(
                        worst -> session.reveal(Finding.TimelineLocation.ofWaiting(facts, worst)),
                        () -> session.reveal(
                                new TimelinePosition(
                                        rank.rankCaptures().key(), 0, new TimeSpan(0, session.run.durationNs())),
                                RunSession.Move.ZOOM)));
        return Widgets.card("ranks.table", table, table.tools());
    }

    private Node links(RunFacts facts) {
        if (facts.links().isEmpty()) {
            return Widgets.card("ranks.links", Widgets.placeholder(Feather.LINK, "ranks.noLinks"));
        }
        ResultTableView<LinkBandwidth> table = new ResultTableView<>(services, "links");
        table.fitHeight(1, 12);
        table.show(RankTables.links(facts.links(), facts.run.run));
        table.setOnActivated(link -> session.reveal(
                new TimelinePosition(String.valueOf(link.from()), 0, new TimeSpan(0, session.run.durationNs())),
                RunSession.Move.ZOOM));
        return Widgets.card("ranks.links", table, table.tools());
    }

    private static List<StepRow<Long>> times(RunFacts facts, Function<StepTimes, Long> figure) {
        return cells(facts.steps().rows(), step -> step.times() == null ? null : figure.apply(step.times()));
    }

    private static <T> List<StepRow<Long>> cells(List<StepRow<T>> rows, Function<T, @Nullable Long> figure) {
        return rows.stream()
                .flatMap(row -> Stream.ofNullable(figure.apply(row.figures())).map(CaptureStep.of(row)::with))
                .toList();
    }
}
