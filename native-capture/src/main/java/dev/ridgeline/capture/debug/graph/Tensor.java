package dev.ridgeline.capture.debug.graph;

import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.text.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one output of a node.
 *
 * @param type such as {@code float32[32, 10]}; empty if the job has no value
 * @param values the first ones, in row-major order
 * @param remark why something is missing; empty if nothing is
 */
public record Tensor(
        String type, List<Long> shape, @Nullable Figures figures, List<Number> values, Message remark) {
    public static final Tensor MISSING = without(Message.of("debug.no_value"));

    /** The minimum, maximum and mean are those of the finite values, and NaN if there is none. */
    public record Figures(long count, double min, double max, double mean, long nans, long infinities, long zeros) {}

    public static Tensor without(Message why) {
        return new Tensor("", List.of(), null, List.of(), why);
    }

    /** From the job's own statistics. */
    public static Tensor summarised(Wire.TensorSummary summary) {
        Wire.TensorBase base = summary.getTensorBase();
        Wire.Statistics figures = summary.getStatistics();
        return base.getDataSize() == 0
                ? MISSING
                : new Tensor(
                        TensorElementType.describe(base.getDataType(), base.getShapeList()),
                        base.getShapeList(),
                        new Figures(
                                Integer.toUnsignedLong(figures.getCount()),
                                figures.getMinValue(),
                                figures.getMaxValue(),
                                figures.getAvgValue(),
                                figures.getNanCount(),
                                (long) figures.getNegInfCount() + figures.getPosInfCount(),
                                figures.getZeroCount()),
                        List.of(),
                        Message.of("debug.statistics_only", base.getDataSize() / 1_000_000));
    }

    /** Of the value at that position. */
    public List<Long> indexOf(long position) {
        Deque<Long> index = new ArrayDeque<>();
        long rest = position;
        for (int axis = shape.size() - 1; axis >= 0; axis--) {
            index.addFirst(rest % shape.get(axis));
            rest /= shape.get(axis);
        }
        return List.copyOf(index);
    }
}
