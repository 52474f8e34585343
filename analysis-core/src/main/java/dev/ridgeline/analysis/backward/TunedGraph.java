package dev.ridgeline.analysis.backward;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.steps.GradientMarker;
import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.Note;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One graph's gradients in ready order, with the times that the vendor's tuner would give them. A time counts from the
 * first gradient, and leaves out the markers' own durations.
 *
 * @param readyNs by the trim rule
 * @param readyNsByStep as each step had them
 */
public record TunedGraph(
        String graph, List<GradientSummary.Row> rows, long[] readyNs, List<long[]> readyNsByStep, List<Note> notes) {
    /** Of each gap, so many of the largest values are dropped. */
    static final int TRIMMED = 3;

    /** A gap is unsteady if it deviates by more than this share of itself, and by enough to matter to the whole. */
    private static final double OF_THE_GAP = 0.25;

    private static final double OF_THE_WHOLE = 0.01;

    /** @param steps more than {@link #TRIMMED}, all with the same listed markers */
    static TunedGraph of(String graph, List<String> allGraphs, List<List<GradientMarker>> steps) {
        List<GradientMarker> markers = steps.get(0);
        List<long[]> gapsByStep = steps.stream()
                .map(step -> IntStream.range(0, step.size())
                        .mapToLong(index -> index == 0
                                ? 0
                                : step.get(index).startNs()
                                        - step.get(index - 1).endNs())
                        .toArray())
                .toList();
        int kept = steps.size() - TRIMMED;
        long[] gapsNs = IntStream.range(0, markers.size())
                .mapToLong(index -> gapsByStep.stream()
                                .mapToLong(gaps -> gaps[index])
                                .sorted()
                                .limit(kept)
                                .sum()
                        / kept)
                .toArray();
        long wholeNs = Arrays.stream(gapsNs).sum();
        List<Integer> unsteady = IntStream.range(1, markers.size())
                .filter(index -> {
                    double squares = gapsByStep.stream()
                            .mapToDouble(gaps -> Math.pow((double) (gaps[index] - gapsNs[index]), 2))
                            .sum();
                    return Math.sqrt(squares / (steps.size() - 1))
                            > Math.max(OF_THE_GAP * (double) gapsNs[index], OF_THE_WHOLE * (double) wholeNs);
                })
                .boxed()
                .toList();
        List<Note> notes = new ArrayList<>();
        if (!unsteady.isEmpty()) {
            notes.add(Note.of(
                    WarningCode.UNSTEADY_GRADIENTS,
                    "tuning.unsteady",
                    Message.count(unsteady.size(), "gradient"),
                    markers.get(unsteady.get(0)).name()));
        }
        if (allGraphs.size() > 1) {
            notes.add(Note.of(WarningCode.SEVERAL_GRAPHS, "tuning.several_graphs", graph, allGraphs));
        }
        return new TunedGraph(
                graph,
                markers.stream().map(marker -> requireNonNull(marker.row())).toList(),
                runningSum(gapsNs),
                gapsByStep.stream().map(TunedGraph::runningSum).toList(),
                notes);
    }

    public List<Gradient> gradients() {
        return IntStream.range(0, rows.size())
                .mapToObj(index -> new Gradient(
                        index,
                        rows.get(index).bytes(),
                        rows.get(index).type().label(),
                        readyNs[index],
                        readyNs[index],
                        0,
                        null))
                .toList();
    }

    private static long[] runningSum(long[] gapsNs) {
        long[] sums = gapsNs.clone();
        Arrays.parallelPrefix(sums, Long::sum);
        return sums;
    }
}
