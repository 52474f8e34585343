package dev.ridgeline.capture.debug.graph;

import com.google.protobuf.ByteString;
import dev.ridgeline.capture.debug.wire.WireGraph;
import dev.ridgeline.text.Message;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a tensor's pieces as they come. It keeps the statistics and the first values, so any size fits. */
public final class TensorReader {
    private static final int KEPT_VALUES = 65_536;
    private static final int MOST_AXES = 64;

    private final List<Long> shape;
    private final int typeNumber;
    private final @Nullable TensorElementType element;
    private final List<Number> values = new ArrayList<>();
    private final DoubleSummaryStatistics finite = new DoubleSummaryStatistics();
    private ByteString rest = ByteString.EMPTY;
    private long bytes;
    private long nans;
    private long infinities;
    private long zeros;

    /** Every piece repeats the type and the shape. */
    public TensorReader(WireGraph.TensorProto anyPiece) {
        shape = anyPiece.getDimsList().stream().limit(MOST_AXES).toList();
        typeNumber = anyPiece.getDataType();
        element = TensorElementType.numbered(typeNumber).orElse(null);
    }

    /** A piece may end in the middle of a value. */
    public void add(ByteString piece) {
        bytes += piece.size();
        if (element == null) {
            return;
        }
        ByteString joined = rest.concat(piece);
        ByteBuffer buffer = joined.asReadOnlyByteBuffer().slice().order(ByteOrder.LITTLE_ENDIAN);
        while (buffer.remaining() >= element.bytes) {
            count(element.read(buffer));
        }
        rest = ByteString.copyFrom(buffer);
    }

    public Tensor finish() {
        String type = TensorElementType.describe(typeNumber, shape);
        if (bytes == 0) {
            return Tensor.MISSING;
        } else if (element == null) {
            return new Tensor(type, shape, null, List.of(), Message.of("debug.unreadable_type"));
        }
        BigInteger expected = shape.stream()
                .map(size -> BigInteger.valueOf(Math.max(0, size)))
                .reduce(BigInteger.valueOf(element.bytes), BigInteger::multiply);
        if (!expected.equals(BigInteger.valueOf(bytes))) {
            return Tensor.without(Message.of("debug.tensor_malformed", type, expected, bytes));
        }
        long count = bytes / element.bytes;
        boolean none = finite.getCount() == 0;
        return new Tensor(
                type,
                shape,
                new Tensor.Figures(
                        count,
                        none ? Double.NaN : finite.getMin(),
                        none ? Double.NaN : finite.getMax(),
                        none ? Double.NaN : finite.getAverage(),
                        nans,
                        infinities,
                        zeros),
                List.copyOf(values),
                count > KEPT_VALUES ? Message.of("debug.first_values", KEPT_VALUES) : Message.EMPTY);
    }

    private void count(Number number) {
        double value = number.doubleValue();
        if (Double.isNaN(value)) {
            nans++;
        } else if (Double.isInfinite(value)) {
            infinities++;
        } else {
            finite.accept(value);
            zeros += value == 0 ? 1 : 0;
        }
        if (values.size() < KEPT_VALUES) {
            values.add(number);
        }
    }
}
