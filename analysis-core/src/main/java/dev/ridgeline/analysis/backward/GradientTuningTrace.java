package dev.ridgeline.analysis.backward;

import dev.ridgeline.analysis.steps.GradientMarker;
import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.UserException;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a gradient tuning run recorded on one device: its summary, and each step's markers in order of start. */
public record GradientTuningTrace(GradientSummary summary, List<Round> rounds) {
    public record Round(@Nullable String step, List<GradientMarker> markers) {
        Message title() {
            return step == null ? Message.of("tuning.the_capture") : Message.of("common.step", step);
        }
    }

    /** The chosen steps of one graph, or of the graph that ran first, or else why they cannot be used. */
    public TunedGraph graph(@Nullable String chosen, Set<String> steps) {
        require(summary.fault() == null, "summary_unreadable", "common.embedded", summary.fault());
        List<Round> wanted = rounds.stream()
                .filter(round -> steps.isEmpty() || (round.step != null && steps.contains(round.step)))
                .toList();
        require(!wanted.isEmpty(), "no_steps", "tuning.no_steps", summary.file());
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
                "tuning.unknown_graph",
                summary.file(),
                graph,
                summary.graphs());
        List<Round> own = new ArrayList<>();
        for (Round round : wanted) {
            require(
                    !round.markers.isEmpty(),
                    "step_without_markers",
                    "tuning.no_markers",
                    round.title(),
                    summary.file());
            List<GradientMarker> markers = round.markers.stream()
                    .filter(marker -> marker.graph() == null || marker.graph().equals(graph))
                    .toList();
            if (!markers.isEmpty()) {
                own.add(new Round(round.step, markers));
            }
        }
        require(!own.isEmpty(), "step_without_markers", "tuning.no_graph_markers", graph);
        own.forEach(round -> checkAgainst(own.get(0), round));
        checkMarkersMatchSummary(graph, own.get(0).markers);
        require(
                own.size() > TunedGraph.TRIMMED,
                "too_few_steps",
                "tuning.too_few_steps",
                graph,
                Message.count(own.size(), "step"),
                TunedGraph.TRIMMED + 1);
        return TunedGraph.of(
                graph, summary.graphs(), own.stream().map(Round::markers).toList());
    }

    private static void checkAgainst(Round first, Round round) {
        Message remedy = Message.of("tuning.leave_step_out");
        String model = first.markers.get(0).model();
        require(
                round.markers.size() == first.markers.size(),
                "marker_count_differs",
                "tuning.marker_count",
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
                    "tuning.models_differ",
                    round.title(),
                    marker.name(),
                    String.valueOf(marker.model()),
                    String.valueOf(model),
                    remedy);
            require(
                    marker.name().equals(expected),
                    "marker_order_differs",
                    "tuning.marker_order",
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
                    "tuning.markers_overlap",
                    round.title(),
                    marker.name(),
                    remedy);
        }
    }

    private void checkMarkersMatchSummary(String graph, List<GradientMarker> markers) {
        Message remedy = Message.of("tuning.use_one_run");
        for (GradientMarker marker : markers) {
            require(
                    marker.row() != null,
                    "marker_not_listed",
                    "tuning.not_listed",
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
                "tuning.gradient_count",
                summary.file(),
                Message.count(listed, "gradient"),
                graph,
                Message.count(markers.size(), "marker"),
                remedy);
    }

    private static void require(boolean condition, String code, String key, @Nullable Object... arguments) {
        if (!condition) {
            throw new UserException("common.about", code, Message.of(key, arguments));
        }
    }
}
