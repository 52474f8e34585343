package dev.ridgeline.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Missing;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** The ways in which profilers spell element types and shapes. */
public final class TensorTypesAndShapes {
    private TensorTypesAndShapes() {}

    /** Reads HCCL's, CANN's, C++'s and Kineto's spellings. */
    public static DataType typeOf(String spelling) {
        String word =
                spelling.strip().toLowerCase(Locale.ROOT).replace("c10::", "").replace("dt_", "");
        return switch (word) {
            case "bool" -> DataType.BOOL;
            case "int8", "char", "signed char" -> DataType.INT8;
            case "uint8", "byte", "unsigned char" -> DataType.UINT8;
            case "int16", "short", "short int" -> DataType.INT16;
            case "uint16" -> DataType.UINT16;
            case "int32", "int" -> DataType.INT32;
            case "uint32" -> DataType.UINT32;
            case "int64", "long", "long int", "long long" -> DataType.INT64;
            case "uint64" -> DataType.UINT64;
            case "int128" -> DataType.INT128;
            case "fp16", "float16", "half" -> DataType.FLOAT16;
            case "bfp16", "bf16", "bfloat16" -> DataType.BFLOAT16;
            case "fp32", "float32", "float" -> DataType.FLOAT32;
            case "fp64", "float64", "double" -> DataType.FLOAT64;
            case "complex64", "complex<float>" -> DataType.COMPLEX64;
            case "complex128", "complex<double>" -> DataType.COMPLEX128;
            default ->
                word.startsWith("float8") || word.startsWith("fp8") || word.equals("hif8")
                        ? DataType.FLOAT8
                        : DataType.UNKNOWN;
        };
    }

    /** The first of torch_npu's items, which semicolons and line ends separate. */
    public static String firstItem(String items) {
        int end = items.indexOf(';');
        return (end < 0 ? items : items.substring(0, end)).strip();
    }

    /** The element count of a shape such as {@code 1000,4096}; an empty one is a scalar. */
    public static long elementsOf(String shape) {
        long elements = 1;
        try {
            for (String size : shape.isBlank() ? new String[0] : shape.split(",", -1)) {
                elements = Math.multiplyExact(elements, Long.parseLong(size.strip()));
            }
        } catch (NumberFormatException | ArithmeticException notAShape) {
            return Missing.VALUE;
        }
        return elements;
    }

    /** Semicolon-separated element types, each under its label where it has one. */
    public static String labelsOf(String types) {
        return Arrays.stream(types.split(";", -1))
                .map(type ->
                        requireNonNullElse(typeOf(type).label(), type.strip().toLowerCase(Locale.ROOT)))
                .collect(Collectors.joining(";"));
    }
}
