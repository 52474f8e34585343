package dev.ridgeline.ui.overview;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.export.tables.FindingTables;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.findings.Stake;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunFindings;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The changes worth making, a line each with its gain. A line unfolds to its evidence and its remedy. */
final class FindingsCard extends VBox {
    static final Insets UNFOLDED = new Insets(0, 0, 8, 25);
    private static final int GAIN_WIDTH = 70;
    private static final int SHARE_WIDTH = 50;
    private static final double SMALLEST_SHARE = 0.01;
    private static final int MOST_LINES = 6;
    private static final int LONGEST_KERNELS = 3;

    private final RunSession session;
    private final Consumer<String> show;

    FindingsCard(RunSession session, Consumer<String> show) {
        this.session = session;
        this.show = show;
        setId("findings");
        getChildren().add(Widgets.card("findings.title", Widgets.onceKnown(session.diagnosis(), this::listOf)));
    }

    /** What cannot be told, and what is fine. */
    static Node others(RunSession session) {
        VBox folds = new VBox(2);
        session.diagnosis()
                .subscribe(known -> known.ifPresent(diagnosis -> Stream.of(
                                Finding.Status.CANNOT_TELL, Finding.Status.FINE)
                        .forEach(status -> {
                            List<Finding> alike = FindingTables.Row.folded(diagnosis.findings()).stream()
                                    .map(FindingTables.Row::finding)
                                    .filter(finding -> finding.status() == status)
                                    .toList();
                            String word = status == Finding.Status.FINE ? "fine" : "unknown";
                            if (!alike.isEmpty()) {
                                folds.getChildren()
                                        .add(Widgets.fold(
                                                "fold-" + word,
                                                WindowText.get("findings." + word, alike.size()),
                                                () -> unfolded(alike.stream()
                                                        .map(finding -> NotesView.line(
                                                                status == Finding.Status.FINE
                                                                        ? Feather.CHECK_CIRCLE
                                                                        : Feather.HELP_CIRCLE,
                                                                WindowText.of(Message.sentences(
                                                                        finding.headline(), finding.remedy())))))));
                            }
                        })));
        return folds;
    }

    private Node listOf(RunFindings diagnosis) {
        List<FindingTables.Row> found = diagnosis.findings().stream()
                .filter(row -> row.finding().status() == Finding.Status.FOUND)
                .toList();
        List<FindingTables.Row> worthwhile = found.stream()
                .filter(row -> row.stake() == null || row.stake().share() >= SMALLEST_SHARE)
                .toList();
        // What has no price, such as a leak or missing data, is never folded away.
        List<FindingTables.Row> shown = worthwhile.stream()
                .filter(row -> row.stake() == null || worthwhile.indexOf(row) < MOST_LINES)
                .toList();
        VBox lines = new VBox(2, shown.stream().map(this::entryOf).toArray(Node[]::new));
        if (shown.isEmpty()) {
            lines.getChildren().add(NotesView.line(Feather.INFO, WindowText.get("findings.none")));
            session.background.run(
                    () -> KernelTotals.of(session.analysis(), KernelTotals.Grouping.TYPE, Set.of())
                            .rows(),
                    totals -> longestOf(totals)
                            .ifPresent(link -> lines.getChildren().add(1, link)));
        }
        if (shown.size() < found.size()) {
            lines.getChildren()
                    .add(Widgets.fold(
                            "fold-smaller",
                            WindowText.get("findings.smaller", found.size() - shown.size()),
                            () -> new VBox(
                                    2,
                                    found.stream()
                                            .filter(row -> !shown.contains(row))
                                            .map(this::entryOf)
                                            .toArray(Node[]::new))));
        }
        Optional.ofNullable(diagnosis.facts().findings().together())
                // A finding that the replay cannot try may be worth more alone.
                .filter(best -> found.stream()
                        .allMatch(row -> row.stake() == null
                                || row.stake().perStepNs() < best.stake().perStepNs()))
                .ifPresent(best -> lines.getChildren()
                        .add(Widgets.fold(
                                "fold-together",
                                WindowText.get(
                                        "findings.together",
                                        Units.roughDuration(best.stake().perStepNs()),
                                        Units.percent(best.stake().share())),
                                () -> unfolded(Stream.of(Widgets.paragraph(WindowText.of(best.text())))))));
        return lines;
    }

    /** Where no rule has a remedy, the user still needs a place to start. */
    private Optional<Node> longestOf(List<KernelTotal> totals) {
        List<String> longest = totals.stream()
                .limit(LONGEST_KERNELS)
                .map(total -> TextFitting.fitAroundMiddle(total.label.text(), 36) + " " + Units.percent(total.share()))
                .toList();
        return longest.isEmpty()
                ? Optional.empty()
                : Optional.of(Widgets.link(WindowText.get("findings.longest", longest), () -> show.accept("KERNELS")));
    }

    private Node entryOf(FindingTables.Row row) {
        Finding finding = row.finding();
        Stake saving = row.stake();
        Label gain = Widgets.label(
                saving != null
                        ? Units.roughDuration(saving.perStepNs())
                        : finding.atStakeBytes() == null ? "" : Units.bytes(finding.atStakeBytes()),
                "stake");
        gain.setMinWidth(GAIN_WIDTH);
        Label share = Widgets.label(saving == null ? "" : Units.percent(saving.share()), "stake", Styles.TEXT_MUTED);
        share.setMinWidth(SHARE_WIDTH);
        ToggleButton head = new ToggleButton(WindowText.of(finding.title()));
        Label headline = Widgets.label(WindowText.of(finding.headline()), Styles.TEXT_MUTED);
        headline.setMinWidth(0);
        headline.setTooltip(Widgets.tooltip(headline.getText()));
        headline.visibleProperty().bind(head.selectedProperty().not());
        headline.setOnMouseClicked(event -> head.fire());
        HBox line = Widgets.row(8, head, headline, Widgets.spacer(), gain, share);
        Finding.TimelineLocation place = finding.place();
        Button reveal =
                Widgets.iconButton(Feather.CROSSHAIR, "findings.show", () -> session.reveal(requireNonNull(place)));
        reveal.setId("show-" + finding.rule());
        reveal.setAccessibleText(head.getText() + " · " + reveal.getAccessibleText());
        reveal.setVisible(place != null);
        line.getChildren().add(reveal);
        Node fold = Widgets.fold("finding-" + finding.rule(), head, line, () -> detailOf(row));
        head.getStyleClass().add(Styles.TEXT_BOLD);
        return fold;
    }

    private Node detailOf(FindingTables.Row row) {
        Finding finding = row.finding();
        HBox links = Widgets.row(16);
        Optional.ofNullable(finding.place())
                .ifPresent(place -> links.getChildren()
                        .add(Widgets.link(WindowText.get("findings.show"), () -> session.reveal(place))));
        Optional.ofNullable(viewOf(finding))
                .ifPresent(view -> links.getChildren()
                        .add(Widgets.link(
                                WindowText.get(
                                        "findings.more",
                                        WindowText.get("runviewkind." + view.toLowerCase(Locale.ROOT))),
                                () -> show.accept(view))));
        return unfolded(Stream.<Stream<? extends Node>>of(
                        Stream.of(Widgets.paragraph(WindowText.of(finding.headline()))),
                        finding.evidence().stream()
                                .map(text -> Widgets.paragraph(WindowText.of(text), Styles.TEXT_MUTED)),
                        Stream.of(Widgets.paragraph(WindowText.of(row.remedy()), Styles.TEXT_BOLD)),
                        Stream.of(row.saving())
                                .filter(text -> !text.isEmpty())
                                .map(text -> Widgets.paragraph(WindowText.of(text), Styles.TEXT_MUTED)),
                        Stream.of(links))
                .flatMap(part -> part));
    }

    private static @Nullable String viewOf(Finding finding) {
        return switch (finding.rule()) {
            case "incomplete_data" -> null;
            case "exposed_gradients" -> "FUSION";
            case "straggler", "expert_load", "imbalance", "slow_link" -> "RANKS";
            case "uneven_stages",
                    "pipeline_bubble",
                    "exposed_parameters",
                    "contention",
                    "unaligned_messages",
                    "small_messages",
                    "retransmission" -> "COMMUNICATION";
            case "host_bound",
                    "stream_syncs",
                    "data_loader",
                    "garbage_collection",
                    "suspected_collection",
                    "compilation" -> "IDLE";
            case "fragmentation", "memory_growth", "allocator_stalls", "unequal_peaks", "role_leftover" -> "MEMORY";
            default -> "KERNELS";
        };
    }

    private static Node unfolded(Stream<? extends Node> lines) {
        VBox box = new VBox(4, lines.toArray(Node[]::new));
        box.setPadding(UNFOLDED);
        return box;
    }
}
