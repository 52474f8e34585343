package dev.ridgeline.dialect;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How PyTorch's profilers write modules, call stacks and the link from backward to forward. */
public final class PythonNames {
    public static final String CALL_STACK = "Call stack";
    /** A backward node has that of the forward op that made it. */
    public static final String SEQUENCE_NUMBER = "Sequence number";

    private static final String MODULE_PREFIX = "nn.Module: ";
    private static final Pattern INSTANCE_NUMBER = Pattern.compile("_\\d+$");
    /** Kineto cuts the folders of packages off a path, so that only the package's name is left to go by. */
    private static final Pattern LIBRARY = Pattern.compile(
            "[/\\\\](?:site|dist)-packages[/\\\\]|[/\\\\]lib(?:64)?[/\\\\]python[\\d.]+t?[/\\\\]|^<"
                    + "|^(?:torch|torch_npu|torchvision|multiprocessing|concurrent|asyncio)/|^(?:threading|contextlib|functools|runpy)\\.py");

    private PythonNames() {}

    /** Whether the op is one of the framework's operators, and not a wrapper or a user's range. */
    public static boolean isOperator(String op) {
        return op.contains("::");
    }

    /** The module whose call a Python frame is, such as {@code Linear_3}; null for any other frame. */
    public static @Nullable String moduleOf(String frame) {
        return frame.startsWith(MODULE_PREFIX) ? frame.substring(MODULE_PREFIX.length()) : null;
    }

    public static String classOf(String module) {
        return INSTANCE_NUMBER.matcher(module).replaceFirst("");
    }

    /** The innermost first. */
    public static List<String> framesOf(String callStack) {
        return Arrays.stream(callStack.split(";", -1))
                .map(String::strip)
                .filter(frame -> !frame.isEmpty())
                .toList();
    }

    public static boolean isUsers(String frame) {
        return moduleOf(frame) == null && !LIBRARY.matcher(frame).find();
    }
}
