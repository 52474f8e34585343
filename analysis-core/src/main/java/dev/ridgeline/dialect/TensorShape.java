package dev.ridgeline.dialect;

import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Missing;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One input or output of a kernel or an op.
 *
 * @param sizes none for a scalar, and for a place that is not used
 * @param format the vendor's layout; empty if there is none
 */
record TensorShape(LongList sizes, DataType type, String format) {
    static final TensorShape ABSENT = new TensorShape(LongList.of(), DataType.UNKNOWN, "");
    private static final Pattern SIZES = Pattern.compile("\\d{1,12}(?:, ?\\d{1,12}){0,7}");

    /** From three cells of the vendor's table, each with an item for every tensor. */
    static List<TensorShape> allIn(String shapes, String types, String formats) {
        String[] items = shapes.replace("\"", "").split(";", -1);
        String[] typeItems = types.split(";", -1);
        String[] formatItems = formats.split(";", -1);
        return IntStream.range(0, items.length)
                .mapToObj(index -> new TensorShape(
                        sizesIn(items[index]),
                        index < typeItems.length ? TensorTypesAndShapes.typeOf(typeItems[index]) : DataType.UNKNOWN,
                        index < formatItems.length
                                ? formatItems[index]
                                        .strip()
                                        .toUpperCase(Locale.ROOT)
                                        .replace("FORMAT_", "")
                                : ""))
                .toList();
    }

    static LongList sizesIn(String text) {
        return SIZES.matcher(text.strip()).matches()
                ? LongArrayList.toList(
                        Arrays.stream(text.split(",", -1)).mapToLong(size -> Long.parseLong(size.strip())))
                : LongList.of();
    }

    static TensorShape at(List<TensorShape> tensors, int index) {
        return index < tensors.size() ? tensors.get(index) : ABSENT;
    }

    /** Null if the type of one that is used is not known. */
    static @Nullable Long bytesOf(Stream<TensorShape> tensors) {
        long[] bytes = tensors.filter(tensor -> tensor.rank() > 0)
                .mapToLong(tensor -> tensor.type.bytesOf(tensor.elements()))
                .toArray();
        return Arrays.stream(bytes).anyMatch(each -> each == Missing.VALUE)
                ? null
                : Long.valueOf(Arrays.stream(bytes).reduce(0, Math::addExact));
    }

    /** @throws ArithmeticException if that is too large */
    static long product(long... factors) {
        return Arrays.stream(factors).reduce(1, Math::multiplyExact);
    }

    int rank() {
        return sizes.size();
    }

    /** A negative axis counts from the end. */
    long size(int axis) {
        return sizes.getLong(axis < 0 ? rank() + axis : axis);
    }

    long elements() {
        return product(sizes.toLongArray());
    }

    boolean isTiled() {
        return format.startsWith("FRACTAL") || format.equals("NC1HWC0");
    }

    TensorShape withSizes(long... other) {
        return new TensorShape(LongList.of(other), type, format);
    }

    /** As batches, rows and columns; without sizes if it is no matrix. The format decides, and not the number of axes. */
    TensorShape asMatrix() {
        int outer = rank() - (format.equals("FRACTAL_NZ") ? 4 : 2);
        if (outer < 0) {
            return ABSENT;
        }
        long batches = product(sizes.subList(0, outer).toLongArray());
        return rank() - outer == 2
                ? withSizes(batches, size(-2), size(-1))
                : withSizes(batches, product(size(-3), size(-2)), product(size(-4), size(-1)));
    }
}
