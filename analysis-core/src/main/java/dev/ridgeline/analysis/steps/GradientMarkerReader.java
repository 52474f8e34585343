package dev.ridgeline.analysis.steps;

import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.tables.Tasks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Joins a capture's markers to the tuning run's summary, and finds steps by them where nothing else marks any. */
public final class GradientMarkerReader {
    public final GradientSummary summary;
    private final StringTable strings;
    private final Map<String, List<GradientSummary.Row>> rowsOfName;
    private final Set<String> graphs;

    public GradientMarkerReader(GradientSummary summary, StringTable strings) {
        this.summary = summary;
        this.strings = strings;
        rowsOfName = summary.rows().stream().collect(Collectors.groupingBy(GradientSummary.Row::marker));
        graphs = Set.copyOf(summary.graphs());
    }

    /** A model's name is its graph's id. A model's number need not be, and then the marker's own name decides. */
    public GradientMarker at(TaskCursor task) {
        String name = strings.get(task.getInt(Tasks.NAME));
        String model = strings.find(task.getInt(Tasks.GROUP));
        List<GradientSummary.Row> listed = rowsOfName.getOrDefault(name, List.of());
        GradientSummary.Row row = listed.stream()
                .filter(each -> each.graph().equals(model))
                .findFirst()
                .or(() -> listed.stream().findFirst())
                .orElse(null);
        String graph = row != null ? row.graph() : model != null && graphs.contains(model) ? model : null;
        return new GradientMarker(name, model, graph, row, task.startNs(), task.endNs());
    }

    /** A round ends where a marker comes again or another graph begins, and keeps the reduction and update behind it. */
    List<TimeSpan> rounds(TaskCursor task) {
        List<TimeSpan> rounds = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        String graph = null;
        long roundStartNs = Missing.VALUE;
        long nextStartNs = Missing.VALUE;
        long lastEndNs = Long.MIN_VALUE;
        for (task.rewind(); task.next(); ) {
            roundStartNs = roundStartNs == Missing.VALUE ? task.startNs() : roundStartNs;
            nextStartNs = nextStartNs == Missing.VALUE ? task.startNs() : nextStartNs;
            lastEndNs = Math.max(lastEndNs, task.endNs());
            if (task.meaning() == SliceMeaning.GRADIENT_MARKER) {
                GradientMarker marker = at(task);
                if (seen.contains(marker.name())
                        || (graph != null && marker.graph() != null && !graph.equals(marker.graph()))) {
                    rounds.add(new TimeSpan(roundStartNs, nextStartNs));
                    roundStartNs = nextStartNs;
                    seen.clear();
                }
                seen.add(marker.name());
                graph = marker.graph() != null ? marker.graph() : graph;
            }
            if (task.meaning() == SliceMeaning.GRADIENT_MARKER
                    || task.meaning() == SliceMeaning.OPTIMIZER
                    || task.canCarryGradients()) {
                nextStartNs = Missing.VALUE;
            }
        }
        if (!seen.isEmpty()) {
            rounds.add(new TimeSpan(roundStartNs, lastEndNs + 1));
        }
        return rounds;
    }
}
