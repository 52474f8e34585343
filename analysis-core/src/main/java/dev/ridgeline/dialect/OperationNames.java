package dev.ridgeline.dialect;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** What a kernel or an operator does, by its name, on NPUs and GPUs alike. */
public final class OperationNames {
    /** The counter of the AI cores' clock. */
    public static final String CLOCK = "AI Core Freq: MHz";

    /** The steps of the sequences that a fused operator replaces, and what stands between them. */
    public enum Operation {
        MATMUL,
        SOFTMAX,
        DROPOUT,
        MASK,
        ADD,
        MUL,
        DIV,
        NEG,
        POW,
        MEAN,
        RSQRT,
        SILU,
        CAT,
        CAST,
        LAYOUT,
        COPY,
        OTHER_ELEMENTWISE,
        OTHER
    }

    private static final Map<Operation, Pattern> NAMES = new EnumMap<>(Map.ofEntries(
            named(Operation.MATMUL, "(?:batch)?matmul(?:v\\d)?|linear|mm|bmm|addmm|baddbmm|einsum"),
            named(Operation.SOFTMAX, "softmax(?:v\\d)?"),
            named(Operation.DROPOUT, ".*dropout(?:domask)?|.*genbitmask"),
            named(Operation.MASK, "maskedfill|where|select(?:v\\d)?|max(?:imum)?"),
            named(Operation.ADD, "adds?|addv2|axpy"),
            named(Operation.MUL, "muls?"),
            named(Operation.DIV, "div|realdiv"),
            named(Operation.NEG, "neg"),
            named(Operation.POW, "pows?|square"),
            named(Operation.MEAN, "mean|reducemeand?"),
            named(Operation.RSQRT, "rsqrt"),
            named(Operation.SILU, "silu|swish"),
            named(Operation.CAT, "cat|concat(?:v2)?d?"),
            named(Operation.CAST, "cast|to|tocopy|typeas|npudtypecast"),
            named(Operation.LAYOUT, "transdata|npuformatcast"),
            named(Operation.COPY, "contiguous|clone|copy|reshape|tensormove|slice|stridedslice|transpose"),
            named(
                    Operation.OTHER_ELEMENTWISE,
                    "r?sub|exp|log|sqrt|abs|sin|cos|tanh|erf|sigmoid|relu|gelu|reciprocal|clamp(?:min|max)?|clipbyvalue(?:v2)?|min(?:imum)?"
                            + "|sum|reducesumd?|reducemaxd?|amax|lerp|addcmul|addcdiv"
                            + "|eq|ne|gt|lt|ge|le|(?:not)?equal|greater|less|logical(?:and|or|not)")));
    private static final Pattern GPU_LAYOUT =
            Pattern.compile("(?s).{0,100}(?:nchwToNhwc|nhwcToNchw|batched_transpose).*");
    private static final Pattern FUSED_OPTIMIZER =
            Pattern.compile("(?i).*(?:foreach|fused|multi_tensor|apply_?(?:adam|momentum)).*");

    private static final Pattern GPU_HELPER = Pattern.compile(
            "(?s).{0,100}(?:SubTensorOp|elementwise_kernel|reduce_kernel|[Ii]m2d?[Cc]ol|tensorTransform|Padding).*");
    private static final Pattern LIBRARY = Pattern.compile("::(?:cudnn|miopen|native)_");

    private OperationNames() {}

    /** @param name an operator's, or a kernel's type */
    public static Operation of(String name) {
        if (GPU_LAYOUT.matcher(name).matches()) {
            return Operation.LAYOUT;
        }
        String word = name.length() > 100
                ? ""
                : name.replaceFirst("^\\w+::", "").replace("_", "").toLowerCase(Locale.ROOT);
        return NAMES.entrySet().stream()
                .filter(entry -> entry.getValue().matcher(word).matches())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(Operation.OTHER);
    }

    /** Whether an optimizer's operator does all of an update, or that of many parameters, at once. */
    public static boolean isFusedUpdate(String operator) {
        return FUSED_OPTIMIZER.matcher(operator).matches();
    }

    /** Whether a GPU kernel only prepares the inputs or the output of another. */
    public static boolean isHelper(String kernel) {
        return GPU_LAYOUT.matcher(kernel).matches()
                || GPU_HELPER.matcher(kernel).matches();
    }

    /** The autograd function, forward or backward. */
    public static boolean isSyncBatchNorm(String op) {
        return op.equals("SyncBatchNorm") || op.equals("SyncBatchNormBackward");
    }

    /** An operator's name without the library that implements it, so that it is the same on every kind of device. */
    public static String withoutLibrary(String operator) {
        return LIBRARY.matcher(operator).replaceFirst("::");
    }

    private static Map.Entry<Operation, Pattern> named(Operation operation, String names) {
        return Map.entry(operation, Pattern.compile(names));
    }
}
