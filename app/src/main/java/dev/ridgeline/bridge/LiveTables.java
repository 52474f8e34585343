package dev.ridgeline.bridge;

import static dev.ridgeline.export.TableColumn.number;
import static dev.ridgeline.export.TableColumn.share;
import static dev.ridgeline.export.TableColumn.text;
import static dev.ridgeline.export.TableColumn.time;

import dev.ridgeline.capture.debug.Hit;
import dev.ridgeline.capture.debug.Watch;
import dev.ridgeline.capture.debug.graph.Node;
import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.TableColumn;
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

    public static ResultTable<Node> nodes(List<Node> nodes, KernelLinks links) {
        return ResultTable.of(
                List.of(
                        text("short_name", "Node", node -> Node.lastSegmentOf(node.name())),
                        time(
                                "kernel_ns",
                                "Kernel time",
                                node -> links.find(node.name())
                                        .map(KernelLinks.Link::meanNs)
                                        .orElse(null)),
                        share(
                                "kernel_share",
                                "Share",
                                node -> links.find(node.name())
                                        .map(link -> link.kernel().share())
                                        .orElse(null)),
                        text(
                                "guess",
                                "Guess",
                                node -> links.find(node.name())
                                        .map(KernelLinks.Link::guess)
                                        .orElse(null)),
                        text("type", "Type", Node::type),
                        text("outputs", "Outputs", node -> String.join(", ", node.outputs())),
                        text("inputs", null, node -> String.join(", ", node.inputs())),
                        text("name", "Full name", Node::name)),
                nodes);
    }

    public static ResultTable<Map.Entry<Integer, Watch>> watchpoints(Map<Integer, Watch> watchpoints) {
        return ResultTable.of(
                List.of(
                        number("watchpoint", "Watchpoint", Map.Entry::getKey),
                        text("condition", "Condition", entry -> entry.getValue().text())),
                List.copyOf(watchpoints.entrySet()));
    }

    public static ResultTable<Hit> hits(List<Hit> hits, KernelLinks links) {
        return ResultTable.of(
                List.of(
                        number("step", "Step", Hit::step),
                        number("watchpoint", null, Hit::watchpoint),
                        text("tensor", "Tensor", hit -> Node.lastSegmentOf(hit.node()) + ":" + hit.slot()),
                        text("condition", "Condition", Hit::condition),
                        text("finding", "Found", hit -> hit.finding().isEmpty() ? null : hit.finding()),
                        time(
                                "kernel_ns",
                                "Kernel time",
                                hit -> links.find(hit.node())
                                        .map(KernelLinks.Link::meanNs)
                                        .orElse(null)),
                        text(
                                "guess",
                                "Guess",
                                hit -> links.find(hit.node())
                                        .map(KernelLinks.Link::guess)
                                        .orElse(null)),
                        text("name", "Full name", Hit::node)),
                hits);
    }

    /** One row, or none if the tensor has no value. */
    public static ResultTable<Tensor.Figures> figures(Tensor tensor) {
        return ResultTable.of(
                List.<TableColumn<Tensor.Figures>>of(
                        number("count", "Count", Tensor.Figures::count),
                        number("min", "Min", figures -> rounded(figures.min())),
                        number("max", "Max", figures -> rounded(figures.max())),
                        number("mean", "Mean", figures -> rounded(figures.mean())),
                        number("nans", "NaNs", Tensor.Figures::nans),
                        number("infinities", "Infinities", Tensor.Figures::infinities),
                        number("zeros", "Zeros", Tensor.Figures::zeros)),
                Stream.ofNullable(tensor.figures()).toList());
    }

    /** A row is a position among the values. */
    public static ResultTable<Integer> values(Tensor tensor) {
        return ResultTable.of(
                List.of(
                        text(
                                "index",
                                "Index",
                                position -> tensor.indexOf(position).toString()),
                        number("value", "Value", position -> tensor.values().get(position))),
                IntStream.range(0, tensor.values().size()).boxed().toList());
    }

    private static @Nullable Double rounded(double figure) {
        return Double.isFinite(figure)
                ? new BigDecimal(figure).round(MathContext.DECIMAL32).doubleValue()
                : null;
    }
}
