package dev.ridgeline.ui.ranks;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.CaptureStep;
import dev.ridgeline.analysis.ranks.Link;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.ranks.WaitSum;
import dev.ridgeline.export.FindingTables;
import dev.ridgeline.export.RankTables;
import dev.ridgeline.findings.Facts;
import dev.ridgeline.model.Rows;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.ui.run.Diagnosis;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SliceRef;
import dev.ridgeline.ui.run.Spot;
import dev.ridgeline.ui.support.Desk;
import dev.ridgeline.ui.support.Ink;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.ResultTableView;
import dev.ridgeline.ui.support.Widgets;
import java.util.List;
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
        CAUSED(Ink.WAITING_STRIPE, facts -> cells(facts.waits.steps(), WaitSum::causedNs)),
        WAITED(Ink.WAITING_STRIPE, facts -> cells(facts.waits.steps(), WaitSum::waitingNs)),
        COMPUTING(Ink.COMPUTE, facts -> times(facts, StepTimes::computingNs)),
        EXPOSED(Ink.EXPOSED, facts -> times(facts, StepTimes::notOverlappedNs)),
        IDLE(Ink.MUTED, facts -> times(facts, StepTimes::freeNs));

        private final Ink ink;

        @SuppressWarnings("ImmutableEnumChecker")
        private final Function<Facts, List<StepRow<Long>>> cellsOf;

        Heat(Ink ink, Function<Facts, List<StepRow<Long>>> cellsOf) {
            this.ink = ink;
            this.cellsOf = cellsOf;
        }
    }

    private final RunSession session;
    private final Desk desk;

    public RanksView(RunSession session, Desk desk) {
        this.session = session;
        this.desk = desk;
        setId("ranks");
        getChildren().add(Widgets.onceKnown(session.diagnosis(), this::pageOf));
    }

    private Node pageOf(Diagnosis diagnosis) {
        Facts facts = diagnosis.facts();
        VBox answer = new VBox(4);
        answer.setId("stragglers");
        answer.getStyleClass().addAll("section", "answer");
        diagnosis.findings().stream()
                .map(FindingTables.Row::finding)
                .filter(finding -> finding.rule().equals("straggler"))
                .forEach(finding -> answer.getChildren()
                        .addAll(
                                Widgets.paragraph(Messages.of(finding.headline()), Styles.TEXT_BOLD),
                                Widgets.paragraph(
                                        Stream.concat(finding.evidence().stream(), Stream.ofNullable(finding.remedy()))
                                                .map(Messages::of)
                                                .collect(Collectors.joining(" ")),
                                        Styles.TEXT_MUTED)));
        return Widgets.page(answer, heatMap(facts), ranks(facts), links(facts));
    }

    private Node heatMap(Facts facts) {
        HeatMap map = new HeatMap(session);
        ComboBox<Heat> figure = Widgets.choice("heat", List.of(Heat.values()), Messages::of);
        figure.setValue(Heat.CAUSED.cellsOf.apply(facts).isEmpty() ? Heat.COMPUTING : Heat.CAUSED);
        Widgets.follow(figure.valueProperty(), heat -> map.show(heat.cellsOf.apply(facts), heat.ink));
        return Widgets.card("ranks.heat", map, figure);
    }

    private Node ranks(Facts facts) {
        ResultTableView<RankWaits.Rank> table = new ResultTableView<>(desk, "rank-list");
        table.fitHeight(1, 12);
        table.show(RankTables.ranks(new Rows<>(facts.waits.ranks(), List.of())));
        table.setOnActivated(rank -> rank.waits()
                .worstCaused()
                .ifPresentOrElse(
                        worst -> session.select(
                                new SliceRef(worst.capture(), worst.figures().slice()), RunSession.Move.ZOOM),
                        () -> session.reveal(
                                new Spot(
                                        rank.seat().key(),
                                        0,
                                        new TimeSpan(0, session.run().durationNs())),
                                RunSession.Move.ZOOM)));
        return Widgets.card("ranks.table", table, table.tools());
    }

    private Node links(Facts facts) {
        if (facts.links.isEmpty()) {
            return Widgets.card("ranks.links", Widgets.placeholder(Feather.LINK, Messages.get("ranks.noLinks")));
        }
        ResultTableView<Link> table = new ResultTableView<>(desk, "links");
        table.fitHeight(1, 12);
        table.show(RankTables.links(facts.links));
        table.setOnActivated(link -> session.reveal(
                new Spot(
                        String.valueOf(link.from()),
                        0,
                        new TimeSpan(0, session.run().durationNs())),
                RunSession.Move.ZOOM));
        return Widgets.card("ranks.links", table, table.tools());
    }

    private static List<StepRow<Long>> times(Facts facts, Function<StepTimes, Long> figure) {
        return cells(facts.steps.rows(), step -> step.times() == null ? null : figure.apply(step.times()));
    }

    private static <T> List<StepRow<Long>> cells(List<StepRow<T>> rows, Function<T, @Nullable Long> figure) {
        return rows.stream()
                .flatMap(row -> Stream.ofNullable(figure.apply(row.figures())).map(CaptureStep.of(row)::with))
                .toList();
    }
}
