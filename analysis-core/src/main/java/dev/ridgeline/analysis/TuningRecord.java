package dev.ridgeline.analysis;

import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.RidgelineException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a gradient tuning run recorded on one device: its summary, and each step's markers in order of start. */
record TuningRecord(GradientSummary summary, List<Round> rounds) {
    record Round(@Nullable String step, List<GradientMarker> markers) {
        String title() {
            return step == null ? "the capture" : "step " + step;
        }
    }

    /** The chosen steps of one graph, or of the graph that ran first, or else why they cannot be used. */
    TunedGraph graph(@Nullable String chosen, Set<String> steps) {
        require(summary.fault() == null, "summary_unreadable", "%s", String.valueOf(summary.fault()));
        List<Round> wanted = rounds.stream()
                .filter(round -> steps.isEmpty() || (round.step != null && steps.contains(round.step)))
                .toList();
        require(
                !wanted.isEmpty(),
                "no_steps",
                "%s lists gradients, but the profile has no step with tasks. Copy the tuning run's whole profile.",
                summary.file());
        String graph = chosen != null
                ? chosen
                : wanted.stream()
                        .flatMap(round -> round.markers.stream())
                        .map(GradientMarker::graph)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(summary.graphs().get(0));
        require(
                summary.graphs().contains(graph),
                "unknown_graph",
                "%s has no graph %s. Give --graph one of %s.",
                summary.file(),
                graph,
                String.join(", ", summary.graphs()));
        List<Round> own = new ArrayList<>();
        for (Round round : wanted) {
            require(
                    !round.markers.isEmpty(),
                    "step_without_markers",
                    "In %s no gradient is marked, though %s lists some. "
                            + "Use the profile of that tuning run, or leave the step out with --step.",
                    round.title(),
                    summary.file());
            List<GradientMarker> markers = round.markers.stream()
                    .filter(marker -> marker.graph() == null || marker.graph().equals(graph))
                    .toList();
            if (!markers.isEmpty()) {
                own.add(new Round(round.step, markers));
            }
        }
        require(
                !own.isEmpty(),
                "step_without_markers",
                "No step has a marker of graph %s. Choose another with --graph.",
                graph);
        own.forEach(round -> checkAgainst(own.get(0), round));
        checkJoin(graph, own.get(0).markers);
        require(
                own.size() > TunedGraph.TRIMMED,
                "too_few_steps",
                "Graph %s has %s, and the trim rule needs %d. Let the tuning run go on longer.",
                graph,
                Units.count(own.size(), "step"),
                TunedGraph.TRIMMED + 1);
        return TunedGraph.of(
                graph, summary.graphs(), own.stream().map(Round::markers).toList());
    }

    private static void checkAgainst(Round first, Round round) {
        String remedy = "Leave that step out with --step, or record again.";
        String model = first.markers.get(0).model();
        require(
                round.markers.size() == first.markers.size(),
                "marker_count_differs",
                "In %s there are %d markers, but in %s %d. %s",
                round.title(),
                round.markers.size(),
                first.title(),
                first.markers.size(),
                remedy);
        for (int index = 0; index < round.markers.size(); index++) {
            GradientMarker marker = round.markers.get(index);
            String expected = first.markers.get(index).name();
            require(
                    Objects.equals(marker.model(), model),
                    "models_differ",
                    "In %s, %s ran in model %s, but the first marker in model %s. %s",
                    round.title(),
                    marker.name(),
                    String.valueOf(marker.model()),
                    String.valueOf(model),
                    remedy);
            require(
                    marker.name().equals(expected),
                    "marker_order_differs",
                    "In %s, marker %d is %s, but in %s it is %s. %s",
                    round.title(),
                    index,
                    marker.name(),
                    first.title(),
                    expected,
                    remedy);
            require(
                    index == 0
                            || marker.startNs() >= round.markers.get(index - 1).endNs(),
                    "markers_overlap",
                    "In %s, %s starts before the previous marker ends. %s",
                    round.title(),
                    marker.name(),
                    remedy);
        }
    }

    private void checkJoin(String graph, List<GradientMarker> markers) {
        String remedy = "Use the summary and the profile of one tuning run.";
        for (GradientMarker marker : markers) {
            require(
                    marker.row() != null,
                    "marker_not_listed",
                    "%s does not list the marker %s for graph %s. %s",
                    summary.file(),
                    marker.name(),
                    graph,
                    remedy);
        }
        long listed =
                summary.rows().stream().filter(row -> row.graph().equals(graph)).count();
        require(
                listed == markers.size(),
                "gradient_count_differs",
                "%s lists %s for graph %s, but a step has %s. %s",
                summary.file(),
                Units.count(listed, "gradient"),
                graph,
                Units.count(markers.size(), "marker"),
                remedy);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void require(boolean condition, String code, String format, Object... values) {
        if (!condition) {
            throw new RidgelineException(code + ": " + String.format(Locale.ROOT, format, values));
        }
    }
}
