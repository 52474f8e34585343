package dev.ridgeline.ui.idle;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.idle.IdleAnalysis;
import dev.ridgeline.analysis.idle.IdleTotal;
import dev.ridgeline.export.tables.IdleTables;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.HorizontalBarChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RankRow;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Idle time by cause and by the op to blame, and the longest stretches. Each leads to the timeline. */
public final class IdleView extends BorderPane {
    private final IdleViewModel model;
    private final WindowServices services;

    public IdleView(RunSession session, WindowServices services) {
        this.model = new IdleViewModel(session);
        this.services = services;
        setId("idle");
        ComboBox<Optional<RankRow>> rank = Widgets.choice(
                "idle-rank",
                Stream.concat(
                                Stream.of(Optional.<RankRow>empty()),
                                session.ranks.stream().map(Optional::of))
                        .toList(),
                row -> row.map(RankRow::title).orElse(WindowText.get("kernels.allRanks")));
        rank.valueProperty().bindBidirectional(model.rank);
        setTop(rank);
        setMargin(rank, new Insets(12, 16, 0, 16));
        setCenter(Widgets.onceKnown(model.loaded, this::pageOf));
    }

    private Node pageOf(IdleViewModel.Loaded loaded) {
        IdleAnalysis idle = loaded.byCause();
        if (idle.stretches() == 0) {
            return Widgets.placeholder(Feather.PAUSE_CIRCLE, "idle.empty");
        }
        HorizontalBarChart causes = new HorizontalBarChart(1);
        causes.show(idle.totals().stream()
                .map(total -> new HorizontalBarChart.Bar(
                        WindowText.of(Message.word(total.cause)),
                        total.totalNs(),
                        Palette.MUTED,
                        () -> model.reveal(total.longest())))
                .toList());
        ResultTableView<IdleTotal> names = new ResultTableView<>(services, "idle-names");
        names.fitHeight(1, 7);
        names.show(IdleTables.totals(List.of(loaded.byName())));
        names.setOnActivated(total -> model.reveal(total.longest()));
        ResultTableView<IdleAnalysis.Row> stretches = new ResultTableView<>(services, "idle-stretches");
        stretches.fitHeight(1, 12);
        stretches.show(IdleTables.stretches(List.of(idle)));
        stretches.setOnActivated(row -> model.reveal(row.stretch()));
        IdleTotal largest = idle.totals().get(0);
        Label answer = Widgets.paragraph(WindowText.get(
                "idle.answer",
                Units.duration(idle.totalNs()),
                largest.cause,
                Units.percent(largest.share()),
                loaded.remedy()));
        return Widgets.page(
                Widgets.card("idle.causes", new VBox(6, answer, causes)),
                Widgets.card("idle.names", names, names.tools()),
                Widgets.card("idle.longest", stretches, stretches.tools()),
                Widgets.paragraph(
                        idle.warnings().stream().limit(3).map(WindowText::of).collect(Collectors.joining("\n")),
                        Styles.TEXT_MUTED,
                        Styles.TEXT_SMALL));
    }
}
