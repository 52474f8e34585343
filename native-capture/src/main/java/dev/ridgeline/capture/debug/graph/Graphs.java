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
public final class Graphs {
    public static final Graphs NONE = new Graphs(List.of());
    private static final long HEAVIEST = 192 << 20;

    private final List<Node> nodes = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();

    /** Graphs share their parameters, which are listed once. */
    private Graphs(List<Node> all) {
        all.stream()
                .filter(node -> positions.putIfAbsent(node.name(), nodes.size()) == null)
                .forEach(nodes::add);
        checkWeight(nodes.stream().mapToLong(Node::weight).sum());
    }

    static void checkWeight(long bytes) {
        if (bytes > HEAVIEST) {
            throw new Unusable("has more nodes than fit in %d MiB".formatted(HEAVIEST >> 20));
        }
    }

    /** In place of any earlier graph of its name. */
    public Graphs with(List<Node> graph) {
        return new Graphs(Stream.concat(
                        nodes.stream()
                                .filter(node ->
                                        !node.graph().equals(graph.get(0).graph())),
                        graph.stream())
                .toList());
    }

    public List<Node> nodes() {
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
    public List<Node> matching(String text) {
        String glob = Arrays.stream(text.replaceFirst("/$", "").split("\\*+", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*"));
        Predicate<String> named = Pattern.compile("(?:^|/)" + glob + "(?:/|$)").asPredicate();
        return Stream.<Predicate<Node>>of(
                        node -> node.name().equals(text),
                        node -> node.name().startsWith(text + "/"),
                        node -> named.test(node.name()),
                        node -> node.type().equalsIgnoreCase(text))
                .map(rule -> nodes.stream().filter(rule).toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElseThrow(() -> new CaptureException(
                        "No node, scope or operator type is named '%s'. Look it up among the nodes.".formatted(text)));
    }

    /** @throws CaptureException unless the text means exactly one */
    public Node only(String text) {
        List<Node> found = matching(text);
        if (found.size() > 1) {
            throw new CaptureException("'%s' means %d nodes, such as %s. Name one."
                    .formatted(text, found.size(), found.get(0).name()));
        }
        return found.get(0);
    }
}
