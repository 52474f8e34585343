package dev.ridgeline.ui.communication;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.groups.CollectiveArrivals;
import dev.ridgeline.analysis.groups.GroupAnalysis;
import dev.ridgeline.analysis.groups.GroupTraffic;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.GroupTables;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** From the whole job down to one call: the ranks, the pipeline, the groups, and the chosen group's operations and collectives. */
public final class CommunicationView extends StackPane {
    private final CommunicationViewModel model;
    private final WindowServices services;

    public CommunicationView(RunSession session, WindowServices services) {
        this.model = new CommunicationViewModel(session);
        this.services = services;
        setId("communication");
        getChildren().add(Widgets.onceKnown(model.loaded, this::pageOf));
    }

    static String titleOf(GroupTraffic group) {
        return WindowText.get(
                "communication.group",
                group.kind() != null ? group.kind() : group.group.title(),
                TextFitting.fit(WindowText.of(Message.ranges(group.group.knownRanks())), 40));
    }

    private Node pageOf(CommunicationViewModel.Loaded loaded) {
        GroupAnalysis groups = loaded.groups();
        if (groups.groups().isEmpty()) {
            return Widgets.placeholder(Feather.SHARE_2, "communication.empty");
        }
        List<Node> parts = new ArrayList<>(List.of(grid(loaded)));
        if (!loaded.stages().rows().isEmpty()) {
            parts.add(PipelineCard.of(model, loaded.stages().rows()));
        }
        parts.addAll(List.of(groupTable(groups), operations(), bandwidth(groups), collectives()));
        parts.add(Widgets.paragraph(
                Stream.concat(
                                groups.warnings().stream(),
                                loaded.stages().rows().isEmpty() ? Stream.empty() : loaded.stages().warnings().stream())
                        .distinct()
                        .map(WindowText::of)
                        .collect(Collectors.joining("\n")),
                Styles.TEXT_MUTED,
                Styles.TEXT_SMALL));
        return Widgets.page(parts.toArray(Node[]::new));
    }

    private Node grid(CommunicationViewModel.Loaded loaded) {
        RankGrid grid = new RankGrid(model, loaded.groups());
        ComboBox<RankFigure> figure =
                Widgets.choice("rank-figure", List.copyOf(loaded.figures().keySet()), WindowText::of);
        figure.valueProperty()
                .subscribe(now -> Optional.ofNullable(now)
                        .ifPresent(chosen ->
                                grid.show(requireNonNull(loaded.figures().get(chosen)), chosen.colour)));
        return Widgets.card(Widgets.label(WindowText.of(loaded.groups().layout().text())), grid, figure);
    }

    private Node groupTable(GroupAnalysis all) {
        ResultTableView<GroupTraffic> table = new ResultTableView<>(services, "groups");
        table.fitHeight(1, 8);
        model.groups.subscribe(groups -> {
            table.show(ResultTable.of(GroupTables.groups(List.of(all)).columns(), groups));
            model.group.get().ifPresent(group -> table.mark(group::equals));
        });
        model.group.subscribe(now -> now.ifPresent(group -> table.mark(group::equals)));
        table.setOnChosen(group -> model.group.set(Optional.of(group)));
        table.setOnActivated(group -> model.reveal(group.total));
        Label title = new Label();
        title.textProperty()
                .bind(model.rank.map(
                        rank -> rank.map(chosen -> WindowText.get("communication.groupsOf", chosen.title()))
                                .orElse(WindowText.get("communication.groups"))));
        return Widgets.card(title, table, table.tools());
    }

    private Node operations() {
        ResultTableView<GroupTraffic.Operation> table = new ResultTableView<>(services, "operations");
        table.fitHeight(1, 8);
        model.group.subscribe(now -> table.show(ResultTable.of(
                GroupTables.operations(List.of()).columns().stream()
                        .map(column ->
                                Set.of("name", "kind", "ranks").contains(column.key()) ? column.headed(null) : column)
                        .toList(),
                now.map(GroupTraffic::operations).orElse(List.of()))));
        table.setOnActivated(operation -> model.reveal(operation.traffic()));
        return Widgets.card(titleOfGroup("communication.operations"), table, table.tools());
    }

    private Node bandwidth(GroupAnalysis groups) {
        List<GroupTraffic.SizeClass> points = BandwidthChart.pointsOf(groups);
        if (points.isEmpty()) {
            return Widgets.card(
                    "communication.bandwidth", Widgets.placeholder(Feather.ACTIVITY, "communication.noBandwidth"));
        }
        BandwidthChart chart = new BandwidthChart(model, points);
        return Widgets.card("communication.bandwidth", chart, chart.legend().toArray(Node[]::new));
    }

    private Node collectives() {
        ResultTableView<CollectiveArrivals> table = new ResultTableView<>(services, "collectives");
        table.fitHeight(1, 12);
        model.collectives.subscribe(calls -> table.show(GroupTables.collectives(new RowReport<>(calls, List.of()))));
        table.setOnActivated(call -> model.reveal(call.first));
        return Widgets.card(titleOfGroup("communication.collectives"), table, table.tools());
    }

    private Label titleOfGroup(String key) {
        Label title = new Label();
        title.textProperty()
                .bind(model.group.map(group -> WindowText.get(
                        key, group.map(CommunicationView::titleOf).orElse("–"))));
        return title;
    }
}
