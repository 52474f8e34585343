package dev.ridgeline.ui.memory;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.memory.LiveBlocks;
import dev.ridgeline.analysis.memory.MemoryAnalysis;
import dev.ridgeline.analysis.memory.MemoryMoment;
import dev.ridgeline.analysis.memory.MemoryStack;
import dev.ridgeline.analysis.memory.Recomputation;
import dev.ridgeline.analysis.memory.SpanMemory;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.MemoryTables;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The memory curves, the blocks alive at a moment, what would lower the peak, and the ranks side by side. */
public final class MemoryView extends BorderPane {
    private static final int SHOWN_WARNINGS = 4;

    private enum Listing {
        OPERATORS,
        MODULES,
        BLOCKS,
        COMPONENTS
    }

    private final RunSession session;
    private final MemoryViewModel model;
    private final WindowServices services;

    public MemoryView(RunSession session, WindowServices services) {
        this.session = session;
        this.model = new MemoryViewModel(session);
        this.services = services;
        setId("memory");
        setCenter(Widgets.onceKnown(model.peaks, this::pageOf));
    }

    private Node pageOf(Report<StepRow<MemoryMoment>> peaks) {
        String warnings = Note.select(
                        peaks.warnings(),
                        WarningCode.NO_MEMORY,
                        WarningCode.MEMORY_INCOMPLETE,
                        WarningCode.MEMORY_ROWS_SKIPPED,
                        WarningCode.FILES_DISAGREE,
                        WarningCode.NO_STEP_MARKERS,
                        WarningCode.OUTDATED_IMPORT)
                .stream()
                .limit(SHOWN_WARNINGS)
                .map(WindowText::of)
                .collect(Collectors.joining("\n"));
        if (peaks.rows().isEmpty()) {
            return Widgets.placeholderWithText(Feather.DATABASE, warnings);
        }
        List<Node> parts = new ArrayList<>(
                List.of(curves(peaks.rows()), holders(), Widgets.onceKnown(model.recomputation, this::recomputation)));
        if (peaks.rows().size() > 1) {
            parts.add(ranks(peaks));
        }
        parts.add(Widgets.onceKnown(model.open, this::steps));
        parts.add(Widgets.paragraph(warnings, Styles.TEXT_MUTED, Styles.TEXT_SMALL));
        return Widgets.page(parts.toArray(Node[]::new));
    }

    private Node curves(List<StepRow<MemoryMoment>> peaks) {
        ComboBox<StepRow<MemoryMoment>> capture = Widgets.choice(
                "memory-capture",
                peaks,
                row -> WindowText.of(CaptureStep.of(row).member().title()));
        model.open.subscribe(now -> now.flatMap(open -> peaks.stream()
                        .filter(row -> row.capture().equals(open.memory().member.id()))
                        .findFirst())
                .ifPresent(capture::setValue));
        capture.valueProperty().subscribe((before, now) -> model.chooseCapture(now));
        ComboBox<MemoryStack.Grouping> grouping = Widgets.choice(
                "memory-grouping",
                List.of(MemoryStack.Grouping.values()),
                by -> WindowText.get("memory.stackedBy", by));
        grouping.valueProperty().bindBidirectional(model.grouping);
        Label answer = Widgets.paragraph("");
        answer.setId("memory-answer");
        model.moment.subscribe(
                now -> now.ifPresent(moment -> answer.setText(WindowText.of(MemoryTables.describe(moment.row())))));
        FlowPane legend = new FlowPane(12, 2);
        model.picture.subscribe(
                now -> now.ifPresent(picture -> legend.getChildren().setAll(legendOf(picture.stack()))));
        return Widgets.card(
                "memory.curves",
                new VBox(6, answer, new MemoryChart(model), legend),
                capture,
                grouping,
                Widgets.row(
                        0,
                        Widgets.iconButton(Feather.CHEVRONS_UP, "memory.peak", () -> model.choose(null)),
                        Widgets.iconButton(Feather.ZOOM_IN, "memory.zoomIn", () -> model.zoom(0.5)),
                        Widgets.iconButton(Feather.ZOOM_OUT, "memory.zoomOut", () -> model.zoom(2)),
                        Widgets.iconButton(Feather.MAXIMIZE, "memory.whole", model::showAll)));
    }

    private static List<Label> legendOf(MemoryStack stack) {
        Predicate<LongList> isShown = bytes -> bytes.longStream().anyMatch(value -> value > 0);
        List<Label> legend = new ArrayList<>();
        IntStream.range(0, stack.layers().size())
                .filter(layer -> isShown.test(stack.layers().get(layer).bytes()))
                .forEach(layer -> legend.add(Widgets.namedSwatch(
                        MemoryChart.colourOf(stack, layer),
                        TextFitting.fit(WindowText.of(stack.layers().get(layer).name()), 40))));
        if (isShown.test(stack.reserved())) {
            legend.add(Widgets.swatch(Palette.TEXT, "memory.reservedLine"));
        }
        if (isShown.test(stack.process())) {
            legend.add(Widgets.swatch(Palette.MARKER, "memory.processLine"));
        }
        return legend;
    }

    private Node holders() {
        ComboBox<Listing> listing = Widgets.choice("memory-listing", List.of(Listing.values()), WindowText::of);
        StackPane table = new StackPane();
        StackPane tools = new StackPane();
        Runnable show = () -> model.moment
                .get()
                .map(moment -> tableOf(listing.getValue(), moment))
                .ifPresent(view -> {
                    table.getChildren().setAll(view);
                    tools.getChildren().setAll(view.tools());
                });
        model.moment.subscribe(now -> show.run());
        listing.valueProperty().subscribe((before, now) -> show.run());
        return Widgets.card("memory.holders", table, listing, tools);
    }

    private ResultTableView<?> tableOf(Listing listing, MemoryViewModel.Moment moment) {
        Consumer<StepRow<LiveBlocks.Holder>> toLargest =
                row -> Optional.ofNullable(row.figures().largest()).ifPresent(block -> model.reveal(row, block));
        return switch (listing) {
            case OPERATORS ->
                table("memory-holders", MemoryTables.operators(moment.operators()), toLargest, "memory.noBlocks");
            case MODULES ->
                table("memory-holders", MemoryTables.modules(moment.modules()), toLargest, "memory.noModules");
            case BLOCKS ->
                table(
                        "memory-holders",
                        MemoryTables.blocks(moment.blocks()),
                        row -> model.reveal(row, row.figures()),
                        "memory.noBlocks");
            case COMPONENTS ->
                table(
                        "memory-holders",
                        MemoryTables.components(moment.components()),
                        row -> model.reveal(row.figures().peak().timeNs()),
                        "memory.noComponents");
        };
    }

    private Node recomputation(MemoryAnalysis.AtMoments<Recomputation.Candidate> estimate) {
        ResultTable<StepRow<Recomputation.Candidate>> rows = MemoryTables.recomputation(estimate, true);
        VBox parts = new VBox(6);
        rows.closing().forEach(line -> parts.getChildren().add(Widgets.paragraph(WindowText.of(line))));
        if (rows.rows().isEmpty()) {
            Note.select(rows.warnings(), WarningCode.NO_MODULES, WarningCode.NO_BACKWARD)
                    .forEach(why -> parts.getChildren().add(Widgets.paragraph(WindowText.of(why), Styles.TEXT_MUTED)));
            return Widgets.card("memory.recompute", parts);
        }
        ResultTableView<StepRow<Recomputation.Candidate>> table = new ResultTableView<>(services, "memory-recompute");
        table.fitHeight(1, 7);
        table.show(rows);
        parts.getChildren()
                .addAll(
                        table,
                        Widgets.paragraph(
                                WindowText.of(rows.paragraphs().get(0)), Styles.TEXT_MUTED, Styles.TEXT_SMALL));
        return Widgets.card("memory.recompute", parts, table.tools());
    }

    private Node ranks(Report<StepRow<MemoryMoment>> peaks) {
        ResultTableView<StepRow<MemoryMoment>> table = new ResultTableView<>(services, "memory-peaks");
        table.fitHeight(1, 8);
        table.show(MemoryTables.moments(peaks, true));
        table.setOnChosen(model::chooseCapture);
        table.setOnActivated(row -> session.reveal(new Finding.TimelineLocation(
                session.member(row.capture()),
                row.step(),
                model.around(row.figures().positionNs()),
                null)));
        return Widgets.card(
                "memory.ranks",
                new VBox(6, new PeaksChart(peaks.rows(), model), table),
                Widgets.swatch(Palette.IDLE, "memory.older"),
                Widgets.swatch(Palette.COMPUTE, "memory.live"),
                Widgets.swatch(Palette.WAITING, "memory.unused"),
                table.tools());
    }

    private Node steps(MemoryViewModel.Open open) {
        ResultTableView<StepRow<SpanMemory>> table = table(
                "memory-steps",
                MemoryTables.spans(open.steps()),
                row -> model.reveal(row.figures().peak().timeNs()),
                "memory.noBlocks");
        table.setOnChosen(row -> {
            model.show(row.figures().where().span());
            model.choose(row.figures().peak().timeNs());
        });
        return Widgets.card("memory.steps", table, table.tools());
    }

    private <T> ResultTableView<T> table(String name, ResultTable<T> rows, Consumer<T> reveal, String emptyKey) {
        ResultTableView<T> table = new ResultTableView<>(services, name);
        table.fitHeight(1, 7);
        table.setPlaceholder(Widgets.paragraph(WindowText.get(emptyKey), Styles.TEXT_MUTED));
        table.show(rows);
        table.setOnActivated(reveal);
        return table;
    }
}
