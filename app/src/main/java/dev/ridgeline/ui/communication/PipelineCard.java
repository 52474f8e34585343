package dev.ridgeline.ui.communication;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.pipeline.Schedule;
import dev.ridgeline.analysis.pipeline.StageStep;
import dev.ridgeline.model.Lists;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.StepTableViews;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** The schedule of the pipeline and step that the user picks. It follows the rank that is chosen in the grid. */
final class PipelineCard {
    private PipelineCard() {}

    static Node of(CommunicationViewModel model, List<StepRow<StageStep>> rows) {
        Map<List<Integer>, List<StepRow<StageStep>>> ofPipeline =
                Lists.groupBy(rows, row -> row.figures().pipeline());
        ComboBox<List<Integer>> pipeline = Widgets.choice(
                "pipeline-ranks",
                List.copyOf(ofPipeline.keySet()),
                ranks -> WindowText.get("communication.pipelineOf", Message.firstOf(ranks, 4)));
        ComboBox<String> step = Widgets.choice(
                "pipeline-step",
                rows.stream().map(StepTableViews::labelOf).distinct().toList(),
                label -> label);
        PipelineChart chart = new PipelineChart(model.session);
        Label summary = Widgets.paragraph("");
        summary.setId("pipeline-summary");
        Runnable choose = () -> {
            Set<Integer> stages = new HashSet<>();
            model.showSchedule(requireNonNull(ofPipeline.get(pipeline.getValue())).stream()
                    .filter(row -> StepTableViews.labelOf(row).equals(step.getValue())
                            && stages.add(row.figures().stage()))
                    .toList());
        };
        pipeline.valueProperty().subscribe((before, now) -> choose.run());
        step.valueProperty().subscribe(now -> choose.run());
        model.rank.subscribe(rank -> rank.map(RankCaptures::rank)
                .flatMap(number -> ofPipeline.keySet().stream()
                        .filter(ranks -> ranks.contains(number))
                        .findFirst())
                .ifPresent(pipeline::setValue));
        model.schedule.subscribe(lines -> {
            chart.show(lines);
            summary.setText(
                    summaryOf(lines.stream().map(line -> line.row().figures()).toList()));
        });
        FlowPane legend = new FlowPane(
                12,
                4,
                Widgets.namedSwatch(Palette.FORWARD, WindowText.of(PhaseSpan.Phase.FORWARD)),
                Widgets.namedSwatch(Palette.COMPUTE, WindowText.of(PhaseSpan.Phase.BACKWARD)),
                Widgets.swatch(Palette.STEEL, "communication.otherWork"));
        Stream.of(StageStep.Phase.values())
                .forEach(phase -> legend.getChildren()
                        .add(Widgets.namedSwatch(
                                PipelineChart.colourOf(phase), WindowText.get("communication.waitIn", phase))));
        return Widgets.card("communication.pipeline", new VBox(6, summary, chart, legend), pipeline, step);
    }

    private static String summaryOf(List<StageStep> stages) {
        Schedule schedule = stages.isEmpty() ? null : stages.get(0).schedule();
        return schedule == null
                ? WindowText.get("communication.noSchedule")
                : WindowText.get(
                        "communication.bubble",
                        schedule.kind(),
                        schedule.microBatches(),
                        Units.percent(stages.stream()
                                .mapToDouble(stage -> requireNonNull(stage.measuredBubble()))
                                .average()
                                .orElseThrow()),
                        Units.percent(schedule.idealBubble()));
    }
}
