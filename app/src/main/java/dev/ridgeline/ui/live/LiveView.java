package dev.ridgeline.ui.live;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.ridgeline.bridge.KernelLinks;
import dev.ridgeline.bridge.LiveTables;
import dev.ridgeline.capture.debug.Hit;
import dev.ridgeline.capture.debug.Status;
import dev.ridgeline.capture.debug.graph.Graphs;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.ui.overview.NotesView;
import dev.ridgeline.ui.support.Channel;
import dev.ridgeline.ui.support.Desk;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.ResultTableView;
import dev.ridgeline.ui.support.RunChoice;
import dev.ridgeline.ui.support.Widgets;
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
    private final Desk desk;

    public LiveView(LiveViewModel model, ObservableList<StoredRun> runs, Desk desk) {
        this.model = model;
        this.desk = desk;
        setId("live");
        Node work = Widgets.columns(
                new VBox(12, nodes(runs), TensorCard.of(model, desk)), new VBox(12, WatchCard.of(model, desk), hits()));
        VBox.setVgrow(work, Priority.ALWAYS);
        Widgets.showIf(work, model.status.map(now -> !now.graphs().nodes().isEmpty()));
        ScrollPane page = Widgets.page(
                NotesView.notices("live-notices", model.warnings), LiveControls.listening(model, desk.sheets()), work);
        page.setFitToHeight(true);
        setTop(LiveControls.bar(model, desk.sheets()));
        setCenter(page);
    }

    private Node nodes(ObservableList<StoredRun> runs) {
        ResultTableView<dev.ridgeline.capture.debug.graph.Node> table =
                growing(new ResultTableView<>(desk, "live-nodes"), "live.noNodes");
        table.setOnChosen(node -> model.target.set(Optional.of(new LiveViewModel.Target(node, 0, false))));
        table.setOnActivated(node -> model.revealKernel(node.name()), "live.kernel");
        TextField search = Widgets.field("live.search");
        Label doubt = Widgets.paragraph("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        Widgets.showIf(doubt, doubt.textProperty().isNotEmpty());
        Channel finding = desk.background().channel();
        Runnable update = () -> {
            Graphs graphs = model.status.get().graphs();
            KernelLinks links = model.links.get();
            String text = search.getText().strip();
            doubt.setText(requireNonNullElse(links.doubtAbout(graphs.nodes()), ""));
            finding.ask(
                    progress -> LiveTables.nodes(
                            graphs.nodes().stream()
                                    .filter(node -> node.mentions(text))
                                    .toList(),
                            links),
                    table::show);
        };
        Stream.of(model.status.map(Status::graphs), model.links, search.textProperty())
                .forEach(cause -> Widgets.follow(cause, now -> update.run()));
        return grown(Widgets.card(
                "live.nodes",
                new VBox(
                        6,
                        Widgets.row(8, search, RunChoice.of("live-profile", runs, model.profile, "live.noProfile")),
                        table,
                        doubt),
                table.tools()));
    }

    private Node hits() {
        ResultTableView<Hit> table = growing(new ResultTableView<>(desk, "live-hits"), "live.noHits");
        table.setOnActivated(hit -> model.revealKernel(hit.node()), "live.kernel");
        table.setOnChosen(hit -> {
            Graphs graphs = model.status.get().graphs();
            int slot = hit.slot().matches("\\d{1,4}") ? Integer.parseInt(hit.slot()) : 0;
            graphs.positionOf(hit.node())
                    .ifPresent(at -> model.target.set(
                            Optional.of(new LiveViewModel.Target(graphs.nodes().get(at), slot, false))));
        });
        Stream.of(model.hits, model.links)
                .forEach(cause ->
                        Widgets.follow(cause, now -> table.show(LiveTables.hits(model.hits.get(), model.links.get()))));
        return grown(Widgets.card("live.hits", table, table.tools()));
    }

    private static <T> ResultTableView<T> growing(ResultTableView<T> table, String emptyKey) {
        table.setPlaceholder(Widgets.paragraph(Messages.get(emptyKey), Styles.TEXT_MUTED));
        table.setMinHeight(140);
        table.setPrefHeight(140);
        return grown(table);
    }

    private static <T extends Node> T grown(T node) {
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }
}
