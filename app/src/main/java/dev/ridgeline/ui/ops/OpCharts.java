package dev.ridgeline.ui.ops;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.ops.CaseResults;
import dev.ridgeline.analysis.ops.OpChange;
import dev.ridgeline.analysis.ops.OpReport;
import dev.ridgeline.analysis.ops.OpRow;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.ui.charts.HorizontalBarChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The slowest cases' modes side by side, and beside them the largest changes, or the times in the model. */
final class OpCharts {
    private static final int BARS = 12;
    private static final Map<String, Palette> COLOUR_OF_MODE =
            Map.of("dyn", Palette.COMPUTE, "cst", Palette.FORWARD, "bin", Palette.OPTIMIZER);

    private OpCharts() {}

    static Node of(OperatorsViewModel model) {
        HorizontalBarChart modes = new HorizontalBarChart(BARS);
        HorizontalBarChart changes = new HorizontalBarChart(BARS);
        HorizontalBarChart inModel = new HorizontalBarChart(BARS);
        Label unchanged = Widgets.paragraph(WindowText.get("ops.noChanges"), Styles.TEXT_MUTED);
        Node modesCard = Widgets.card("ops.modesChart", modes);
        Node changesCard = Widgets.card("ops.changesChart", new VBox(unchanged, changes), OpControls.thresholds(model));
        Node modelCard = Widgets.card("ops.modelChart", inModel);
        VBox charts = new VBox();
        charts.setId("op-charts");
        model.shown.subscribe(now -> now.map(OperatorsViewModel.Shown::report).ifPresent(report -> {
            List<HorizontalBarChart.Bar> changed = pairs(
                    model,
                    report.rows().stream().filter(row -> row.is(OpChange.Kind.SLOWER) || row.is(OpChange.Kind.FASTER)),
                    OpRow::baselineNs,
                    "ops.before",
                    "ops.now");
            modes.show(modesOf(model, report));
            changes.show(changed);
            unchanged.setVisible(changed.isEmpty());
            unchanged.setManaged(changed.isEmpty());
            inModel.show(pairs(
                    model,
                    report.rows().stream()
                            .filter(row -> row.inModel() != null && row.timeNs() != null)
                            .sorted(Comparator.comparingLong(
                                    row -> -requireNonNull(row.inModel()).totalNs())),
                    row -> requireNonNull(row.inModel()).meanNs(),
                    "ops.inModel",
                    "ops.alone"));
        }));
        // Laid out anew only when a chart comes or goes, or a threshold that is being typed would lose the focus.

        model.shown
                .map(now -> now.map(OperatorsViewModel.Shown::report)
                        .map(report -> report.compared() ? changesCard : report.joined() ? modelCard : modesCard))
                .subscribe(second -> charts.getChildren()
                        .setAll(Widgets.columns(Stream.concat(Stream.of(modesCard), second.stream())
                                .distinct()
                                .toArray(Node[]::new))));
        return charts;
    }

    private static List<HorizontalBarChart.Bar> modesOf(OperatorsViewModel model, OpReport report) {
        List<HorizontalBarChart.Bar> bars = new ArrayList<>();
        for (CaseResults each : report.cases().stream()
                .sorted(Comparator.comparingLong(each -> -each.modes().stream()
                        .mapToLong(result -> requireNonNullElse(result.timeNs(), 0L))
                        .max()
                        .orElse(0)))
                .toList()) {
            List<OpResult> timed = each.modes().stream()
                    .filter(result -> result.timeNs() != null)
                    .toList();
            if (!bars.isEmpty() && bars.size() + timed.size() > BARS) {
                break;
            }
            IntStream.range(0, timed.size())
                    .forEach(at -> bars.add(new HorizontalBarChart.Bar(
                            (at == 0 ? each.of().title() + "  " : "")
                                    + timed.get(at).mode(),
                            requireNonNull(timed.get(at).timeNs()),
                            COLOUR_OF_MODE.getOrDefault(timed.get(at).mode(), Palette.STEEL),
                            () -> model.showRawProfile(timed.get(at)))));
        }
        return bars;
    }

    private static List<HorizontalBarChart.Bar> pairs(
            OperatorsViewModel model,
            Stream<OpRow> rows,
            Function<OpRow, @Nullable Long> otherNs,
            String otherKey,
            String ownKey) {
        return rows.limit(BARS / 2)
                .flatMap(row -> Stream.of(
                        new HorizontalBarChart.Bar(
                                "%s %s  %s"
                                        .formatted(
                                                row.subject().of().title(),
                                                row.subject().mode(),
                                                WindowText.get(otherKey)),
                                requireNonNull(otherNs.apply(row)),
                                Palette.STEEL,
                                () -> model.show(row)),
                        new HorizontalBarChart.Bar(
                                WindowText.get(ownKey),
                                requireNonNull(row.timeNs()),
                                row.is(OpChange.Kind.SLOWER) ? Palette.EXPOSED : Palette.COMPUTE,
                                () -> model.show(row))))
                .toList();
    }
}
