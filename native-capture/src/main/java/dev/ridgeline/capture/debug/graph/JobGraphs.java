package dev.ridgeline.capture.debug.graph;

import dev.ridgeline.capture.machine.CaptureException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The nodes of all of a job's graphs. It never changes. */
public final class JobGraphs {
    public static final JobGraphs NONE = new JobGraphs(List.of());
    private static final long MAX_BYTES = 192 << 20;

    private final List<GraphNode> nodes = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();

    /** Graphs share their parameters, which are listed once. */
    private JobGraphs(List<GraphNode> all) {
        all.stream()
                .filter(node -> positions.putIfAbsent(node.name(), nodes.size()) == null)
                .forEach(nodes::add);
        checkSize(nodes.stream().mapToLong(GraphNode::estimatedBytes).sum());
    }

    static void checkSize(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new InvalidUploadException("debug.nodes_too_many", MAX_BYTES >> 20);
        }
    }

    /** In place of any earlier graph of its name. */
    public JobGraphs with(List<GraphNode> graph) {
        return new JobGraphs(Stream.concat(
                        nodes.stream()
                                .filter(node ->
                                        !node.graph().equals(graph.get(0).graph())),
                        graph.stream())
                .toList());
    }

    public List<GraphNode> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    /** Where the node that a job names is in {@link #nodes}. A parameter may come back without its scope. */
    public OptionalInt positionOf(String name) {
        Integer position = positions.getOrDefault(name, positions.get("Default/" + name));
        return position == null ? OptionalInt.empty() : OptionalInt.of(position);
    }

    /**
     * The nodes that a user means: a full name, the end of one, or a scope; failing those, an operator type. {@code *} stands for any text.
     *
     * @throws CaptureException if there is none
     */
    public List<GraphNode> matching(String text) {
        String glob = Arrays.stream(text.replaceFirst("/$", "").split("\\*+", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*"));
        Predicate<String> named = Pattern.compile("(?:^|/)" + glob + "(?:/|$)").asPredicate();
        return Stream.<Predicate<GraphNode>>of(
                        node -> node.name().equals(text),
                        node -> node.name().startsWith(text + "/"),
                        node -> named.test(node.name()),
                        node -> node.type().equalsIgnoreCase(text))
                .map(rule -> nodes.stream().filter(rule).toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElseThrow(() -> new CaptureException("debug.no_such_node", text));
    }

    /** @throws CaptureException unless the text means exactly one */
    public GraphNode only(String text) {
        List<GraphNode> found = matching(text);
        if (found.size() > 1) {
            throw new CaptureException(
                    "debug.ambiguous_node", text, found.size(), found.get(0).name());
        }
        return found.get(0);
    }
}
