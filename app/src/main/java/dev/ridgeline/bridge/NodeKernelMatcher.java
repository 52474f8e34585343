package dev.ridgeline.bridge;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.capture.debug.graph.GraphNode;
import dev.ridgeline.text.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds a graph's nodes among a profile's kernels, which MindSpore names alike within one compilation. */
public final class NodeKernelMatcher {
    public static final NodeKernelMatcher NONE = new NodeKernelMatcher(List.of());

    /** @param guess whether only the last segments of the names agree */
    public record Match(KernelTotal kernel, boolean guess) {
        public long meanNs() {
            return Math.round(kernel.durationsNs.getAverage());
        }
    }

    private final Map<String, KernelTotal> byName = new HashMap<>();
    private final Map<String, List<KernelTotal>> byLastSegment;

    private NodeKernelMatcher(List<KernelTotal> kernels) {
        kernels.forEach(kernel -> byName.putIfAbsent(requireNonNull(kernel.label.name()), kernel));
        byLastSegment = byName.values().stream()
                .collect(Collectors.groupingBy(kernel -> GraphNode.lastSegmentOf(requireNonNull(kernel.label.name()))));
    }

    public static NodeKernelMatcher of(RunAnalysis profile) {
        return new NodeKernelMatcher(
                KernelTotals.of(profile, KernelTotals.Grouping.NAME, Set.of()).rows());
    }

    public Optional<Match> find(String node) {
        KernelTotal same = byName.get(node);
        List<KernelTotal> alike = byLastSegment.getOrDefault(GraphNode.lastSegmentOf(node), List.of());
        return same != null
                ? Optional.of(new Match(same, false))
                : alike.size() == 1 ? Optional.of(new Match(alike.get(0), true)) : Optional.empty();
    }

    /** Null where no profile is chosen, or some node has a kernel of its own full name. */
    public @Nullable Message mismatchWarning(List<GraphNode> nodes) {
        return byName.isEmpty() || nodes.isEmpty() || nodes.stream().anyMatch(node -> byName.containsKey(node.name()))
                ? null
                : Message.of("debug.other_compilation");
    }
}
