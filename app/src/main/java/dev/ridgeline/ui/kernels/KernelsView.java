package dev.ridgeline.ui.kernels;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.export.tables.RoleTables;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.ui.charts.HorizontalBarChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The filters, the largest totals as bars, and all of them in a table. A row leads to its longest kernel. */
public final class KernelsView extends StackPane {
    private static final int BARS = 8;

    private final KernelsViewModel model;
    private final WindowServices services;
    private final Consumer<String> showTests;
    private boolean following;

    /** @param showTests hears of an operator type; empty for all */
    public KernelsView(KernelsViewModel model, WindowServices services, Consumer<String> showTests) {
        this.showTests = showTests;
        this.model = model;
        this.services = services;
        setId("kernels");
        model.start();
        getChildren().add(Widgets.onceKnown(model.coverage, this::pageOf));
    }

    private Node pageOf(RunCoverage coverage) {
        ResultTableView<KernelTotals.Total> table = new ResultTableView<>(services, "kernel-totals");
        table.fitHeight(3, 18);
        table.setPlaceholder(Widgets.paragraph(WindowText.get("kernels.empty"), Styles.TEXT_MUTED));
        table.setOnActivated(model::reveal, "kernels.longest");
        HorizontalBarChart bars = new HorizontalBarChart(BARS);
        Label notes = Widgets.paragraph("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        model.totals.subscribe(now -> now.ifPresent(report -> {
            table.show(RoleTables.kernels(report));
            bars.show(report.rows().stream()
                    .limit(BARS)
                    .map(total -> new HorizontalBarChart.Bar(
                            total.name != null
                                    ? total.name
                                    : total.type + (total.shapes == null ? "" : " " + total.shapes),
                            total.durationsNs().getSum(),
                            Palette.COMPUTE,
                            () -> model.reveal(total)))
                    .toList());
            notes.setText(report.warnings().stream()
                    .filter(warning -> Note.from(warning).kind() != WarningCode.NO_KERNELS)
                    .limit(3)
                    .map(WindowText::of)
                    .collect(Collectors.joining("\n")));
        }));
        Button tests = Widgets.button(
                Feather.CHECK_SQUARE,
                "kernels.tests",
                () -> showTests.accept(
                        Optional.ofNullable(table.getSelectionModel().getSelectedItem())
                                .map(total -> total.type)
                                .orElse("")));
        tests.getStyleClass().add("compact");
        return Widgets.page(
                filters(coverage),
                Widgets.card("kernels.chart", bars),
                Widgets.card("kernels.table", table, tests, table.tools()),
                notes);
    }

    private Node filters(RunCoverage coverage) {
        Map<String, String> ranks = new LinkedHashMap<>();
        model.session.ranks.forEach(rank -> ranks.put(rank.key(), rank.title()));
        ComboBox<KernelTotals.Grouping> grouping =
                Widgets.choice("kernels-by", List.of(KernelTotals.Grouping.values()), WindowText::of);
        ComboBox<String> role = orAll("kernels-role", coverage.roles(), "kernels.allRoles", name -> name);
        ComboBox<String> rank =
                orAll("kernels-rank", ranks.keySet(), "kernels.allRanks", key -> ranks.getOrDefault(key, key));
        ComboBox<String> step = orAll(
                "kernels-step", coverage.steps(), "kernels.allSteps", label -> WindowText.get("chart.step", label));
        ComboBox<Set<PhaseSpan.Phase>> phase = Widgets.choice(
                "kernels-phase",
                Stream.concat(
                                Stream.of(Set.<PhaseSpan.Phase>of()),
                                Arrays.stream(PhaseSpan.Phase.values()).map(Set::of))
                        .toList(),
                phases -> phases.stream().map(WindowText::of).findFirst().orElse(WindowText.get("kernels.allPhases")));
        model.filter.subscribe(now -> {
            following = true;
            grouping.setValue(now.grouping());
            role.setValue(now.role());
            rank.setValue(now.rank());
            step.setValue(now.step());
            phase.setValue(now.phases());
            following = false;
        });
        Stream.of(grouping, role, rank, step, phase)
                .forEach(box -> box.valueProperty().subscribe((before, now) -> {
                    if (!following) {
                        model.filter.set(new KernelsViewModel.Filter(
                                grouping.getValue(),
                                role.getValue(),
                                rank.getValue(),
                                step.getValue(),
                                phase.getValue()));
                    }
                }));
        return new FlowPane(8, 8, grouping, role, phase, step, rank);
    }

    private static ComboBox<String> orAll(
            String id, Collection<String> values, String allKey, Function<String, String> wordOf) {
        return Widgets.choice(
                id,
                Stream.concat(Stream.of(""), values.stream()).toList(),
                value -> value.isEmpty() ? WindowText.get(allKey) : wordOf.apply(value));
    }
}
