package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.graph.JobGraphs;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.capture.debug.wire.Wire.WatchNode;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.text.Message;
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
public record Watchpoint(WatchCondition condition, Map<String, Double> thresholds, List<String> targets) {
    /** The job takes no larger message. */
    private static final int LARGEST_COMMAND = 4_000_000;

    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?");

    /**
     * Reads {@code CONDITION [NAME=VALUE...] [NODE...]}. A bare number is the first parameter's.
     *
     * @throws CaptureException if it is none
     */
    public static Watchpoint parse(List<String> words) {
        WatchCondition condition = WatchCondition.named(words.isEmpty() ? "" : words.get(0));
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
                throw new CaptureException(
                        "debug.bad_threshold",
                        condition.word(),
                        names.isEmpty() ? Message.of("debug.no_threshold") : Message.of("debug.number_for", names),
                        word);
            }
        }
        checkComplete(condition, thresholds.keySet());
        return new Watchpoint(condition, Map.copyOf(thresholds), List.copyOf(targets));
    }

    private static void checkComplete(WatchCondition condition, Set<String> given) {
        List<String> tests = condition.parameters().stream()
                .filter(name -> !name.endsWith("_inclusive"))
                .toList();
        if (!tests.isEmpty() && tests.stream().noneMatch(given::contains)) {
            throw new CaptureException(
                    "debug.needs_threshold",
                    condition.word(),
                    Message.alternatives(
                            tests.stream().map(test -> test + "=NUMBER").toList()));
        } else if (given.stream().anyMatch(name -> name.startsWith("range_percentage"))
                && !given.containsAll(List.of("range_start_inclusive", "range_end_inclusive"))) {
            throw new CaptureException("debug.needs_range");
        }
    }

    /** In the form that {@link #parse} reads. */
    public String text() {
        return ShellQuoting.join(Stream.of(
                        Stream.of(condition.word()),
                        condition.parameters().stream()
                                .filter(thresholds::containsKey)
                                .map(name -> name + "=" + thresholds.get(name)),
                        targets.stream())
                .flatMap(words -> words)
                .toList());
    }

    /** @throws CaptureException if this job cannot watch it */
    Wire.SetCMD commandFor(int id, DebuggedJob job, JobGraphs graphs) {
        if (!job.isAtLeast(1, 1) && condition.compareTo(WatchCondition.MEAN_LT) > 0) {
            throw new CaptureException("debug.condition_version", condition.word());
        } else if (condition == WatchCondition.OVERFLOW && job.stopsAtNodes()) {
            throw new CaptureException("debug.overflow_ascend");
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
            throw new CaptureException("debug.too_many_nodes", command.getWatchNodesCount());
        }
        return command;
    }

    private List<WatchNode> nodesIn(JobGraphs graphs) {
        if ((targets.isEmpty() || targets.contains("*")) && !condition.isForParameters()) {
            return List.of(
                    WatchNode.newBuilder().setNodeName("*").setNodeType("scope").build());
        }
        List<WatchNode> nodes = (targets.isEmpty()
                        ? graphs.nodes().stream()
                        : targets.stream().flatMap(target -> graphs.matching(target).stream()))
                .filter(node -> node.isParameter() || !condition.isForParameters())
                .distinct()
                .map(node -> WatchNode.newBuilder()
                        .setNodeName(node.name())
                        .setNodeType(node.type())
                        .setGraphName(node.graph())
                        .build())
                .toList();
        if (nodes.isEmpty()) {
            throw new CaptureException("debug.for_parameters", condition.word());
        }
        return nodes;
    }
}
