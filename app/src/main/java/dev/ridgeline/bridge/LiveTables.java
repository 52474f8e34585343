package dev.ridgeline.bridge;

import static dev.ridgeline.export.table.TableColumn.number;
import static dev.ridgeline.export.table.TableColumn.share;
import static dev.ridgeline.export.table.TableColumn.text;
import static dev.ridgeline.export.table.TableColumn.time;

import dev.ridgeline.capture.debug.Watchpoint;
import dev.ridgeline.capture.debug.WatchpointHit;
import dev.ridgeline.capture.debug.graph.GraphNode;
import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of a live job. */
public final class LiveTables {
    private LiveTables() {}

    public static ResultTable<GraphNode> nodes(List<GraphNode> nodes, NodeKernelMatcher links) {
        return ResultTable.of(
                List.of(
                        text("short_name", "node", node -> GraphNode.lastSegmentOf(node.name())),
                        time(
                                "kernel_ns",
                                "kernel_time",
                                node -> links.find(node.name())
                                        .map(NodeKernelMatcher.Match::meanNs)
                                        .orElse(null)),
                        share(
                                "kernel_share",
                                "share",
                                node -> links.find(node.name())
                                        .map(match -> match.kernel().share())
                                        .orElse(null)),
                        text(
                                "guess",
                                "guess",
                                node -> links.find(node.name())
                                        .map(NodeKernelMatcher.Match::guess)
                                        .orElse(null)),
                        text("type", "type", GraphNode::type),
                        text("outputs", "outputs", node -> String.join(", ", node.outputs())),
                        text("inputs", null, node -> String.join(", ", node.inputs())),
                        text("name", "full_name", GraphNode::name)),
                nodes);
    }

    public static ResultTable<Map.Entry<Integer, Watchpoint>> watchpoints(Map<Integer, Watchpoint> watchpoints) {
        return ResultTable.of(
                List.of(
                        number("watchpoint", "watchpoint", Map.Entry::getKey),
                        text("condition", "condition", entry -> entry.getValue().text())),
                List.copyOf(watchpoints.entrySet()));
    }

    public static ResultTable<WatchpointHit> hits(List<WatchpointHit> hits, NodeKernelMatcher links) {
        return ResultTable.of(
                List.of(
                        number("step", "step", WatchpointHit::step),
                        number("watchpoint", null, WatchpointHit::watchpoint),
                        text("tensor", "tensor", hit -> GraphNode.lastSegmentOf(hit.node()) + ":" + hit.slot()),
                        text("condition", "condition", WatchpointHit::condition),
                        text("finding", "found", hit -> hit.finding().isEmpty() ? null : hit.finding()),
                        time(
                                "kernel_ns",
                                "kernel_time",
                                hit -> links.find(hit.node())
                                        .map(NodeKernelMatcher.Match::meanNs)
                                        .orElse(null)),
                        text(
                                "guess",
                                "guess",
                                hit -> links.find(hit.node())
                                        .map(NodeKernelMatcher.Match::guess)
                                        .orElse(null)),
                        text("name", "full_name", WatchpointHit::node)),
                hits);
    }

    /** One row, or none if the tensor has no value. */
    public static ResultTable<Tensor.Figures> figures(Tensor tensor) {
        return ResultTable.of(
                List.<TableColumn<Tensor.Figures>>of(
                        number("count", "count", Tensor.Figures::count),
                        number("min", "min", figures -> rounded(figures.min())),
                        number("max", "max", figures -> rounded(figures.max())),
                        number("mean", "mean", figures -> rounded(figures.mean())),
                        number("nans", "nans", Tensor.Figures::nans),
                        number("infinities", "infinities", Tensor.Figures::infinities),
                        number("zeros", "zeros", Tensor.Figures::zeros)),
                Stream.ofNullable(tensor.figures()).toList());
    }

    /** A row is a position among the values. */
    public static ResultTable<Integer> values(Tensor tensor) {
        return ResultTable.of(
                List.of(
                        text(
                                "index",
                                "index",
                                position -> tensor.indexOf(position).toString()),
                        number("value", "value", position -> tensor.values().get(position))),
                IntStream.range(0, tensor.values().size()).boxed().toList());
    }

    private static @Nullable Double rounded(double figure) {
        return Double.isFinite(figure)
                ? new BigDecimal(figure).round(MathContext.DECIMAL32).doubleValue()
                : null;
    }
}
