package dev.ridgeline.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.model.KernelWork;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The work of PyTorch's operators, from their inputs in a Kineto trace. A GPU's kernels have no shapes of their own. */
public final class OperatorFormulas {
    private static final Map<String, KernelWork.Family> FAMILIES = Map.of(
            "aten::mm", KernelWork.Family.MATMUL,
            "aten::bmm", KernelWork.Family.MATMUL,
            "aten::addmm", KernelWork.Family.MATMUL,
            "aten::baddbmm", KernelWork.Family.MATMUL,
            "aten::convolution", KernelWork.Family.CONVOLUTION,
            "aten::convolution_backward", KernelWork.Family.CONVOLUTION,
            "aten::_scaled_dot_product_flash_attention", KernelWork.Family.ATTENTION,
            "aten::_scaled_dot_product_flash_attention_backward", KernelWork.Family.ATTENTION,
            "aten::_scaled_dot_product_efficient_attention", KernelWork.Family.ATTENTION,
            "aten::_scaled_dot_product_efficient_attention_backward", KernelWork.Family.ATTENTION);

    private final List<TensorShape> inputs = new ArrayList<>();
    /** The values of the inputs that are no tensors; none in older traces. */
    private final List<String> values;

    private OperatorFormulas(Map<String, String> arguments) {
        JsonNode shapes = listIn(arguments, arguments.containsKey("Input Dims") ? "Input Dims" : "Input dims");
        JsonNode types = listIn(arguments, "Input type");
        for (int input = 0; input < shapes.size(); input++) {
            inputs.add(new TensorShape(
                    LongArrayList.toList(shapes.path(input).valueStream().mapToLong(JsonNode::asLong)),
                    TensorTypesAndShapes.typeOf(types.path(input).asText("")),
                    ""));
        }
        values = listIn(arguments, "Concrete Inputs")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    public static boolean hasFormula(String operator) {
        return FAMILIES.containsKey(operator);
    }

    /** One item for each main kernel that it launches: a convolution's backward can have two. None if its inputs were not recorded. */
    public static List<KernelWork> workOf(String operator, Map<String, String> arguments) {
        OperatorFormulas formulas = new OperatorFormulas(arguments);
        boolean isBackward = operator.endsWith("backward");
        try {
            List<KernelWork> work = switch (requireNonNull(FAMILIES.get(operator))) {
                case MATMUL, GROUPED_MATMUL -> formulas.matmul(operator.contains("add") ? 1 : 0);
                case CONVOLUTION -> isBackward ? formulas.convolutionBackward() : formulas.convolution();
                case ATTENTION -> formulas.attention(isBackward, operator.contains("efficient") && !isBackward ? 1 : 0);
            };
            return work.stream().filter(each -> each.flops() > 0).toList();
        } catch (ArithmeticException impossibleShapes) {
            return List.of();
        }
    }

    private List<KernelWork> matmul(int first) {
        TensorShape left = TensorShape.at(inputs, first);
        TensorShape right = TensorShape.at(inputs, first + 1);
        if (left.rank() < 2 || right.rank() < 2) {
            return List.of();
        }
        return List.of(work(
                KernelWork.Family.MATMUL,
                TensorShape.product(2, left.elements(), right.size(-1)),
                left,
                right,
                left.withSizes(left.elements() / left.size(-1), right.size(-1))));
    }

    /** After the bias come stride, padding, dilation and whether it is transposed. */
    private List<KernelWork> convolution() {
        TensorShape image = TensorShape.at(inputs, 0);
        TensorShape filter = TensorShape.at(inputs, 1);
        if (values.size() < 7
                || image.rank() < 3
                || filter.rank() != image.rank()
                || !values.get(6).equals("False")) {
            return List.of();
        }
        long positions = image.size(0);
        for (int axis = 2; axis < image.rank(); axis++) {
            long reach = setting(5, axis) * (filter.size(axis) - 1) + 1;
            positions = TensorShape.product(
                    positions, (image.size(axis) + 2 * setting(4, axis) - reach) / setting(3, axis) + 1);
        }
        return List.of(work(
                KernelWork.Family.CONVOLUTION,
                TensorShape.product(2, positions, filter.elements()),
                image,
                filter,
                image.withSizes(positions, filter.size(0))));
    }

    /** Its last input says whether the gradients of the image and of the filter are wanted. */
    private List<KernelWork> convolutionBackward() {
        TensorShape gradient = TensorShape.at(inputs, 0);
        TensorShape filter = TensorShape.at(inputs, 2);
        if (values.size() < 11 || gradient.rank() < 3 || !values.get(7).equals("False")) {
            return List.of();
        }
        KernelWork each = work(
                KernelWork.Family.CONVOLUTION,
                TensorShape.product(2, gradient.elements() / gradient.size(1), filter.elements()),
                gradient,
                inputs.get(1),
                filter);
        return Arrays.stream(values.get(10).split(",", -1))
                .limit(2)
                .filter(wanted -> wanted.contains("True"))
                .map(wanted -> each)
                .toList();
    }

    /**
     * Query and key are batch by heads by length by head size.
     *
     * @param causal which of its flags says that it is
     */
    private List<KernelWork> attention(boolean isBackward, int causal) {
        TensorShape query = TensorShape.at(inputs, isBackward ? 1 : 0);
        TensorShape key = TensorShape.at(inputs, isBackward ? 2 : 1);
        List<String> flags = values.stream()
                .filter(value -> value.equals("True") || value.equals("False"))
                .toList();

        if (query.rank() != 4 || key.rank() != 4 || flags.size() <= causal) {
            return List.of();
        }
        long flops = TensorShape.product(isBackward ? 10 : 4, query.elements(), key.size(2));
        return List.of(work(
                KernelWork.Family.ATTENTION,
                flags.get(causal).equals("True") ? flops / 2 : flops,
                Collections.nCopies(isBackward ? 2 : 1, List.of(query, query, key, key)).stream()
                        .flatMap(List::stream)
                        .toArray(TensorShape[]::new)));
    }

    /** One number stands for all axes. */
    private long setting(int input, int axis) {
        LongList numbers = TensorShape.sizesIn(values.get(input).replaceAll("[\\[\\]]", ""));
        return numbers.isEmpty() ? 0 : numbers.getLong(Math.min(axis - 2, numbers.size() - 1));
    }

    private static KernelWork work(KernelWork.Family family, long flops, TensorShape... tensors) {
        return new KernelWork(
                family,
                KernelWork.Precision.of(tensors[0].type()),
                flops,
                TensorShape.bytesOf(Stream.of(tensors)),
                true,
                false);
    }

    private static JsonNode listIn(Map<String, String> arguments, String name) {
        String text = arguments.getOrDefault(name, "");
        return text.startsWith("[") ? SmallJsonFiles.parse(text.getBytes(UTF_8)) : MissingNode.getInstance();
    }
}
