package dev.ridgeline.bridge;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.KernelTotals;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.capture.debug.graph.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds a graph's nodes among a profile's kernels, which MindSpore names alike within one compilation. */
public final class KernelLinks {
    public static final KernelLinks NONE = new KernelLinks(List.of());

    /** @param guess whether only the last segments of the names agree */
    public record Link(KernelTotals.Total kernel, boolean guess) {
        public long meanNs() {
            return Math.round(kernel.durationsNs().getAverage());
        }
    }

    private final Map<String, KernelTotals.Total> byName = new HashMap<>();
    private final Map<String, List<KernelTotals.Total>> byLastSegment;

    private KernelLinks(List<KernelTotals.Total> kernels) {
        kernels.forEach(kernel -> byName.putIfAbsent(requireNonNull(kernel.name), kernel));
        byLastSegment = byName.values().stream()
                .collect(Collectors.groupingBy(kernel -> Node.lastSegmentOf(requireNonNull(kernel.name))));
    }

    public static KernelLinks of(RunAnalysis profile) {
        return new KernelLinks(
                KernelTotals.of(profile, KernelTotals.Grouping.NAME, Set.of()).rows());
    }

    public Optional<Link> find(String node) {
        KernelTotals.Total same = byName.get(node);
        List<KernelTotals.Total> alike = byLastSegment.getOrDefault(Node.lastSegmentOf(node), List.of());
        return same != null
                ? Optional.of(new Link(same, false))
                : alike.size() == 1 ? Optional.of(new Link(alike.get(0), true)) : Optional.empty();
    }

    /** Null where no profile is chosen, or some node has a kernel of its own full name. */
    public @Nullable String doubtAbout(List<Node> nodes) {
        return byName.isEmpty() || nodes.isEmpty() || nodes.stream().anyMatch(node -> byName.containsKey(node.name()))
                ? null
                : "No kernel of the profile has a node's full name, so it is probably of another compilation. Any match is a guess.";
    }
}
