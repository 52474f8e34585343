package dev.ridgeline.dialect;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The events by which graph mode marks its iterations. A name is its prefix and the iteration's number. */
public final class GraphModeNames {
    public static final String ITERATION = "Iteration Time";
    public static final String FORWARD_AND_BACKWARD = "FP_BP Time";
    public static final String REFRESH = "Iteration Refresh";
    public static final String REDUCE = "Reduce";

    /** The category that readers give a collective that its table says carries gradients. */
    public static final String GRADIENT_SEGMENT = "gradient segment";

    /** The operator that a gradient tuning run puts behind each gradient. */
    public static final String GRADIENT_MARKER = "TensorRedirect";

    private static final Pattern NUMBERED = Pattern.compile("(?:Reduce_(\\d+)_\\d+|.* (\\d+))");

    private static final Pattern SCOPED_OPERATOR = Pattern.compile("/(\\w+)-op\\d+$");

    private GraphModeNames() {}

    /** The iteration that an event of the step trace belongs to; empty if its name does not say. */
    public static String iterationOf(String name) {
        Matcher number = NUMBERED.matcher(name);
        return !number.matches() ? "" : number.group(1) != null ? number.group(1) : number.group(2);
    }

    /** A job that sends and receives is pipelined, and its all-reduces cannot be told apart by purpose. */
    public static boolean isPipelineSegment(String name) {
        return name.contains("Send") || name.contains("Receive");
    }

    public static boolean mayCarryGradients(String segment) {
        return segment.contains("AllReduce") || segment.contains("ReduceScatter") || segment.contains("_parallel_");
    }

    public static boolean isGradientMarker(String name, String operatorType) {
        return operatorType.equals(GRADIENT_MARKER)
                || name.equals(GRADIENT_MARKER)
                || name.endsWith("_" + GRADIENT_MARKER);
    }

    /** MindSpore names a kernel {@code scope/Type-opN}. */
    static @Nullable String operatorTypeIn(String name) {
        Matcher operator = SCOPED_OPERATOR.matcher(name);
        return operator.find() ? operator.group(1) : null;
    }
}
