package dev.ridgeline.ui.live;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.ridgeline.bridge.LiveTables;
import dev.ridgeline.bridge.NodeKernelMatcher;
import dev.ridgeline.capture.debug.DebugStatus;
import dev.ridgeline.capture.debug.WatchpointHit;
import dev.ridgeline.capture.debug.graph.JobGraphs;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.overview.NotesView;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.RunChoiceBox;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The controls on top; the graph's nodes and the chosen tensor on the left; watchpoints and hits on the right. */
public final class LiveView extends BorderPane {
    private final LiveViewModel model;
    private final WindowServices services;

    public LiveView(LiveViewModel model, ObservableList<StoredRun> runs, WindowServices services) {
        this.model = model;
        this.services = services;
        setId("live");
        Node work = Widgets.columns(
                new VBox(12, nodes(runs), TensorCard.of(model, services)),
                new VBox(12, WatchpointsCard.of(model, services), hits()));
        VBox.setVgrow(work, Priority.ALWAYS);
        Widgets.showIf(work, model.status.map(now -> !now.graphs().nodes().isEmpty()));
        ScrollPane page = Widgets.page(
                NotesView.notices("live-notices", model.warnings),
                LiveControls.listening(model, services.dialogs()),
                work);
        page.setFitToHeight(true);
        setTop(LiveControls.bar(model, services.dialogs()));
        setCenter(page);
    }

    private Node nodes(ObservableList<StoredRun> runs) {
        ResultTableView<dev.ridgeline.capture.debug.graph.GraphNode> table =
                growing(new ResultTableView<>(services, "live-nodes"), "live.noNodes");
        table.setOnChosen(node -> model.target.set(Optional.of(new LiveViewModel.TensorRef(node, 0, false))));
        table.setOnActivated(node -> model.revealKernel(node.name()), "live.kernel");
        TextField search = Widgets.field("live.search");
        Label mismatch = Widgets.paragraph("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        Widgets.showIf(mismatch, mismatch.textProperty().isNotEmpty());
        LatestQueryRunner finding = services.background().latestQueryRunner();
        Runnable update = () -> {
            JobGraphs graphs = model.status.get().graphs();
            NodeKernelMatcher links = model.links.get();
            String text = search.getText().strip();
            mismatch.setText(WindowText.of(requireNonNullElse(links.mismatchWarning(graphs.nodes()), Message.EMPTY)));
            finding.submit(
                    progress -> LiveTables.nodes(
                            graphs.nodes().stream()
                                    .filter(node -> node.mentions(text))
                                    .toList(),
                            links),
                    table::show);
        };
        Stream.of(model.status.map(DebugStatus::graphs), model.links, search.textProperty())
                .forEach(cause -> cause.subscribe(now -> update.run()));
        return grown(Widgets.card(
                "live.nodes",
                new VBox(
                        6,
                        Widgets.row(8, search, RunChoiceBox.of("live-profile", runs, model.profile, "live.noProfile")),
                        table,
                        mismatch),
                table.tools()));
    }

    private Node hits() {
        ResultTableView<WatchpointHit> table = growing(new ResultTableView<>(services, "live-hits"), "live.noHits");
        table.setOnActivated(hit -> model.revealKernel(hit.node()), "live.kernel");
        table.setOnChosen(hit -> {
            JobGraphs graphs = model.status.get().graphs();
            int slot = hit.slot().matches("\\d{1,4}") ? Integer.parseInt(hit.slot()) : 0;
            graphs.positionOf(hit.node())
                    .ifPresent(at -> model.target.set(Optional.of(
                            new LiveViewModel.TensorRef(graphs.nodes().get(at), slot, false))));
        });
        Stream.of(model.hits, model.links)
                .forEach(cause ->
                        cause.subscribe(now -> table.show(LiveTables.hits(model.hits.get(), model.links.get()))));
        return grown(Widgets.card("live.hits", table, table.tools()));
    }

    private static <T> ResultTableView<T> growing(ResultTableView<T> table, String emptyKey) {
        table.setPlaceholder(Widgets.paragraph(WindowText.get(emptyKey), Styles.TEXT_MUTED));
        table.setMinHeight(140);
        table.setPrefHeight(140);
        return grown(table);
    }

    private static <T extends Node> T grown(T node) {
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }
}
