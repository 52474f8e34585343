package dev.ridgeline.dialect;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.DataType;
import dev.ridgeline.model.KernelWork;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The work of an NPU's kernel, from its own shapes, padding included. */
final class KernelFormulas {
    private static final int CUBE_ALIGNMENT = 256;
    private static final int ATTENTION_ALIGNMENT = 128;
    private static final LongList CAUSAL_MASK = LongList.of(2048, 2048);
    private static final Pattern MATMUL = Pattern.compile("(?is).*(?:matmul|gemm).*");
    private static final Pattern CONVOLUTION = Pattern.compile("(?i)Conv2D(?:Backprop(?:Input|Filter)D?)?");
    private static final Pattern ATTENTION = Pattern.compile("(?i)FlashAttentionScore(?:Grad)?");

    private record Arithmetic(long flops, boolean isAligned) {}

    private final String type;
    private final List<TensorShape> inputs;
    private final List<TensorShape> outputs;

    KernelFormulas(String type, List<TensorShape> inputs, List<TensorShape> outputs) {
        this.type = type.toLowerCase(Locale.ROOT);
        this.inputs = inputs;
        this.outputs = outputs;
    }

    static KernelWork.@Nullable Family familyOf(String type) {
        if (MATMUL.matcher(type).matches()) {
            return type.toLowerCase(Locale.ROOT).contains("group")
                    ? KernelWork.Family.GROUPED_MATMUL
                    : KernelWork.Family.MATMUL;
        }
        return CONVOLUTION.matcher(type).matches()
                ? KernelWork.Family.CONVOLUTION
                : ATTENTION.matcher(type).matches() ? KernelWork.Family.ATTENTION : null;
    }

    /**
     * Empty for a type without a formula, and for shapes that do not fit it.
     *
     * @param isHf32 null if the source does not say
     */
    Optional<KernelWork> work(@Nullable Boolean isHf32) {
        KernelWork.Family family = familyOf(type);
        try {
            Optional<Arithmetic> arithmetic = family == null
                    ? Optional.empty()
                    : switch (family) {
                        case MATMUL, GROUPED_MATMUL -> matmul(family == KernelWork.Family.GROUPED_MATMUL);
                        case CONVOLUTION -> convolution();
                        case ATTENTION -> attention();
                    };
            return arithmetic
                    .filter(found -> found.flops > 0)
                    .map(found -> new KernelWork(
                            requireNonNull(family),
                            precisionOf(family, isHf32),
                            found.flops,
                            TensorShape.bytesOf(Stream.concat(inputs.stream(), outputs.stream())),
                            found.isAligned,
                            inputs.stream().anyMatch(TensorShape::isTiled)));
        } catch (ArithmeticException impossibleShapes) {
            return Optional.empty();
        }
    }

    private KernelWork.Precision precisionOf(KernelWork.@Nullable Family family, @Nullable Boolean isHf32) {
        KernelWork.Precision precision =
                KernelWork.Precision.of(matrices().get(0).type());
        if (precision != KernelWork.Precision.FLOAT) {
            return precision;
        } else if (isHf32 == null) {
            return family == KernelWork.Family.CONVOLUTION ? KernelWork.Precision.ASSUMED_HF32 : precision;
        }
        return isHf32 ? KernelWork.Precision.HF32 : precision;
    }

    /** Without biases and lists of sizes. */
    private List<TensorShape> matrices() {
        return inputs.stream().filter(input -> input.rank() > 1).toList();
    }

    /** Which input is transposed is not recorded. The weight gradients of grouped experts share the rows of their inputs. */
    private Optional<Arithmetic> matmul(boolean isGrouped) {
        TensorShape left = TensorShape.at(inputs, 0).asMatrix();
        TensorShape right = TensorShape.at(inputs, 1).asMatrix();
        TensorShape output = TensorShape.at(outputs, 0).asMatrix();
        if (left.rank() == 0 || right.rank() == 0 || output.rank() == 0 || output.size(1) == 0) {
            return Optional.empty();
        }
        long leftElements = TensorShape.product(left.size(1), left.size(2));
        long inner = leftElements / output.size(1);
        boolean fits = leftElements % output.size(1) == 0
                && ((right.size(1) == inner && right.size(2) == output.size(2))
                        || (right.size(2) == inner && right.size(1) == output.size(2)));
        long batches = isGrouped ? left.size(0) : output.size(0);
        return Optional.of(new Arithmetic(
                        TensorShape.product(2, batches, output.size(1), output.size(2), inner),
                        Stream.of(left, right)
                                .allMatch(input -> input.isTiled() || input.size(2) % CUBE_ALIGNMENT == 0)))
                .filter(found -> fits);
    }

    private Optional<Arithmetic> convolution() {
        List<TensorShape> tensors = matrices();
        TensorShape output = TensorShape.at(outputs, 0);
        TensorShape image = type.contains("backprop") ? TensorShape.at(tensors, 1) : output;
        TensorShape filter = type.contains("filter") ? output : TensorShape.at(tensors, type.contains("input") ? 0 : 1);
        if (image.rank() < 4 || filter.rank() < 2) {
            return Optional.empty();
        }
        int height = image.format().equals("NHWC") ? 1 : 2;
        return Optional.of(new Arithmetic(
                TensorShape.product(2, image.size(0), image.size(height), image.size(height + 1), filter.elements()),
                true));
    }

    /** The softmax's statistics, batch by heads by length by 8, give the length whatever the layout is. Packed sequences have none. */
    private Optional<Arithmetic> attention() {
        boolean isBackward = type.endsWith("grad");
        TensorShape query = TensorShape.at(inputs, 0);
        TensorShape key = TensorShape.at(inputs, 1);
        TensorShape value = TensorShape.at(inputs, 2);
        return (isBackward ? inputs : outputs)
                .stream()
                        .filter(each -> each.rank() == 4 && each.size(3) == 8 && each.type() == DataType.FLOAT32)
                        .findFirst()
                        .filter(statistics -> query.rank() == key.rank()
                                && query.sizes().contains(statistics.size(2))
                                && statistics.elements() > 0)
                        .map(statistics -> {
                            long length = statistics.size(2);
                            // With four axes the heads can come first, and their number can equal a short length.
                            int axis =
                                    query.rank() == 4 && query.size(2) == length && query.size(1) == statistics.size(1)
                                            ? 2
                                            : query.sizes().indexOf(length);
                            long scores = TensorShape.product(2, query.elements(), key.size(axis));
                            // The value's heads can be smaller than the key's, as in multi-head latent attention.
                            long values = value.elements() == 0 || value.elements() == key.elements()
                                    ? scores
                                    : Math.round((double) scores * (double) value.elements() / (double) key.elements());
                            long flops = Math.addExact(
                                    TensorShape.product(isBackward ? 3 : 1, scores),
                                    TensorShape.product(isBackward ? 2 : 1, values));
                            boolean isCausal = inputs.stream()
                                    .skip(3)
                                    .anyMatch(input -> input.sizes().equals(CAUSAL_MASK));
                            long headSize = 8 * query.elements() / statistics.elements();
                            return new Arithmetic(
                                    isCausal ? flops / 2 : flops,
                                    LongStream.of(headSize, length, key.size(axis))
                                            .allMatch(size -> size % ATTENTION_ALIGNMENT == 0));
                        });
    }
}
