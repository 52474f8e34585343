package dev.ridgeline.dialect;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The size of a matrix product, from the shapes in the vendor's kernel table. Which input is transposed is not recorded. */
public record MatmulShapes(long batches, long rows, long columns, long inner) {
    private static final Pattern TYPE = Pattern.compile("(?is).*(?:matmul|gemm).*");
    private static final Pattern SHAPE = Pattern.compile("\\d{1,9}(?:,\\d{1,9}){1,7}");

    public static boolean isMatmul(String operatorType) {
        return TYPE.matcher(operatorType).matches();
    }

    /** Empty unless the shapes are those of one product. */
    public static Optional<MatmulShapes> of(Map<String, String> arguments) {
        long[] left = matrixOf(arguments, "Input", 0);
        long[] right = matrixOf(arguments, "Input", 1);
        long[] output = matrixOf(arguments, "Output", 0);
        if (left.length == 0 || right.length == 0 || output.length == 0 || output[1] == 0) {
            return Optional.empty();
        }
        long inner = left[1] * left[2] / output[1];
        boolean fits = (right[1] == inner && right[2] == output[2]) || (right[2] == inner && right[1] == output[2]);
        return fits ? Optional.of(new MatmulShapes(output[0], output[1], output[2], inner)) : Optional.empty();
    }

    /** Equal for a layer's forward product and its two backward ones, which do the same arithmetic on the same bytes. */
    public List<Long> work() {
        return LongStream.concat(
                        LongStream.of(batches),
                        LongStream.of(rows, columns, inner).sorted())
                .boxed()
                .toList();
    }

    /** Its batches, rows and columns; none if it is no matrix. */
    private static long[] matrixOf(Map<String, String> arguments, String side, int index) {
        String shape = item(arguments.get(side + " Shapes"), index);
        long[] sizes = SHAPE.matcher(shape).matches()
                ? Stream.of(shape.split(",", -1)).mapToLong(Long::parseLong).toArray()
                : new long[0];
        int outer =
                sizes.length - (item(arguments.get(side + " Formats"), index).equals("FRACTAL_NZ") ? 4 : 2);
        if (outer < 0) {
            return new long[0];
        }
        long batches = Arrays.stream(sizes, 0, outer).reduce(1, (product, size) -> product * size);
        return sizes.length - outer == 2
                ? new long[] {batches, sizes[outer], sizes[outer + 1]}
                : new long[] {batches, sizes[outer + 1] * sizes[outer + 2], sizes[outer] * sizes[outer + 3]};
    }

    private static String item(@Nullable String list, int index) {
        String[] items = requireNonNullElse(list, "").split(";", -1);
        return index < items.length ? items[index].strip() : "";
    }
}
