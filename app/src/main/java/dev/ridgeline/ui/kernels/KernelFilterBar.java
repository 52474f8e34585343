package dev.ridgeline.ui.kernels;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.kernels.ChipPeak;
import dev.ridgeline.analysis.kernels.KernelRows;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;

/** Which kernels are counted, how they are added up, and the chip's peak. */
final class KernelFilterBar extends FlowPane {
    private boolean following;

    KernelFilterBar(KernelsViewModel model, RunCoverage coverage) {
        super(8, 8);
        Map<String, String> ranks = new LinkedHashMap<>();
        model.session.ranks.forEach(rank -> ranks.put(rank.key(), rank.title()));
        ComboBox<KernelRows> rows = Widgets.choice("kernels-by", List.of(KernelRows.values()), WindowText::of);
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
            rows.setValue(now.rows());
            role.setValue(now.role());
            rank.setValue(now.rank());
            step.setValue(now.step());
            phase.setValue(now.phases());
            following = false;
        });
        Stream.of(rows, role, rank, step, phase)
                .forEach(box -> box.valueProperty().subscribe((before, now) -> {
                    if (!following) {
                        model.filter.set(new KernelsViewModel.Filter(
                                rows.getValue(), role.getValue(), rank.getValue(), step.getValue(), phase.getValue()));
                    }
                }));
        getChildren().addAll(rows, role, phase, step, rank, peakField(model));
    }

    private static Node peakField(KernelsViewModel model) {
        TextField field = Widgets.field("kernels.peak");
        field.getStyleClass().add("compact");
        field.setPrefWidth(190);
        field.setTooltip(new Tooltip(WindowText.get("kernels.peakHelp")));
        field.textProperty().subscribe((before, text) -> {
            Optional<Double> tflops = ChipPeak.parseTflops(text);
            field.pseudoClassStateChanged(Styles.STATE_DANGER, tflops.isEmpty() && !text.isBlank());
            model.statedPeak.set(tflops);
        });
        return field;
    }

    private static ComboBox<String> orAll(
            String id, Collection<String> values, String allKey, Function<String, String> wordOf) {
        return Widgets.choice(
                id,
                Stream.concat(Stream.of(""), values.stream()).toList(),
                value -> value.isEmpty() ? WindowText.get(allKey) : wordOf.apply(value));
    }
}
