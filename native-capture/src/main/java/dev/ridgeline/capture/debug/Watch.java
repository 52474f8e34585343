package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.Graphs;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A watchpoint as a user asks for it.
 *
 * @param thresholds the enabled parameters
 * @param targets names, scopes or operator types; none for all nodes
 */
public record Watch(Condition condition, Map<String, Double> thresholds, List<String> targets) {
    /** The job takes no larger message. */
    private static final int LARGEST_COMMAND = 4_000_000;

    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");

    /**
     * Reads {@code CONDITION [NAME=VALUE...] [NODE...]}. A bare number is the first parameter's.
     *
     * @throws CaptureException if it is none
     */
    public static Watch parse(List<String> words) {
        Condition condition = Condition.named(words.isEmpty() ? "" : words.get(0));
        Map<String, Double> thresholds = new HashMap<>(condition.defaults());
        List<String> names = condition.parameters();
        List<String> targets = new ArrayList<>();
        for (String word : words.subList(1, words.size())) {
            int equals = word.indexOf('=');
            boolean isNumber = NUMBER.matcher(word.substring(equals + 1)).matches();
            String name = equals >= 0 ? word.substring(0, equals) : names.isEmpty() ? "" : names.get(0);
            if (equals < 0 && !isNumber) {
                targets.add(word);
            } else if (isNumber && names.contains(name)) {
                thresholds.put(name, Double.valueOf(word.substring(equals + 1)));
            } else {
                throw new CaptureException("%s takes %s, not '%s'."
                        .formatted(
                                condition.word(),
                                names.isEmpty() ? "no threshold" : "a number for " + String.join(", ", names),
                                word));
            }
        }
        checkComplete(condition, thresholds.keySet());
        return new Watch(condition, Map.copyOf(thresholds), List.copyOf(targets));
    }

    private static void checkComplete(Condition condition, Set<String> given) {
        List<String> tests = condition.parameters().stream()
                .filter(name -> !name.endsWith("_inclusive"))
                .toList();
        if (!tests.isEmpty() && tests.stream().noneMatch(given::contains)) {
            throw new CaptureException("%s needs a threshold: give %s=NUMBER."
                    .formatted(condition.word(), String.join("=NUMBER or ", tests)));
        } else if (given.stream().anyMatch(name -> name.startsWith("range_percentage"))
                && !given.containsAll(List.of("range_start_inclusive", "range_end_inclusive"))) {
            throw new CaptureException("A share of a range needs range_start_inclusive and range_end_inclusive.");
        }
    }

    /** In the form that {@link #parse} reads. */
    public String text() {
        return Words.join(Stream.of(
                        Stream.of(condition.word()),
                        condition.parameters().stream()
                                .filter(thresholds::containsKey)
                                .map(name -> name + "=" + thresholds.get(name)),
                        targets.stream())
                .flatMap(words -> words)
                .toList());
    }

    /** @throws CaptureException if this job cannot watch it */
    Wire.SetCMD commandFor(int id, Job job, Graphs graphs) {
        if (!job.isAtLeast(1, 1) && condition.compareTo(Condition.MEAN_LT) > 0) {
            throw new CaptureException(
                    "%s needs MindSpore 1.1 or later. This job has the conditions from nan to mean_lt."
                            .formatted(condition.word()));
        } else if (condition == Condition.OVERFLOW && job.stopsAtNodes()) {
            throw new CaptureException("Only Ascend devices report overflow. Watch tensor_general_overflow instead.");
        }
        Wire.WatchCondition.Builder test = Wire.WatchCondition.newBuilder().setCondition(condition.ordinal());
        // The job finds them by position, so none may be left out.
        for (String name : condition.parameters()) {
            Double threshold = thresholds.get(name);
            test.addParams(Wire.Parameter.newBuilder()
                    .setName(name)
                    .setDisabled(threshold == null)
                    .setValue(threshold == null ? 0 : threshold));
            test.setValue(threshold == null ? test.getValue() : threshold.floatValue());
        }
        Wire.SetCMD command = Wire.SetCMD.newBuilder()
                .setId(id)
                .setWatchCondition(test)
                .addAllWatchNodes(nodesIn(graphs))
                .build();
        if (command.getSerializedSize() > LARGEST_COMMAND) {
            throw new CaptureException(
                    "%d nodes are more than the job takes in one watchpoint. Name fewer, or none to watch all."
                            .formatted(command.getWatchNodesCount()));
        }
        return command;
    }

    private List<Wire.WatchNode> nodesIn(Graphs graphs) {
        if ((targets.isEmpty() || targets.contains("*")) && !condition.isForParameters()) {
            return List.of(Wire.WatchNode.newBuilder()
                    .setNodeName("*")
                    .setNodeType("scope")
                    .build());
        }
        List<Wire.WatchNode> nodes = (targets.isEmpty()
                        ? graphs.nodes().stream()
                        : targets.stream().flatMap(target -> graphs.matching(target).stream()))
                .filter(node -> node.isParameter() || !condition.isForParameters())
                .distinct()
                .map(node -> Wire.WatchNode.newBuilder()
                        .setNodeName(node.name())
                        .setNodeType(node.type())
                        .setGraphName(node.graph())
                        .build())
                .toList();
        if (nodes.isEmpty()) {
            throw new CaptureException(
                    "%s is for parameters, and those nodes include none.".formatted(condition.word()));
        }
        return nodes;
    }
}
