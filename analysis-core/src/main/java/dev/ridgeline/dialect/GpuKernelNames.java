package dev.ridgeline.dialect;

import dev.ridgeline.model.CollectiveKind;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The GPU kernels that communicate, by their function's name. Its template and arguments can mention anything. */
final class GpuKernelNames {
    private static final Pattern LIBRARY = Pattern.compile("(?:.*::)?(?:nccl|rccl|msccl|oneccl).*");
    private static final Pattern COLLECTIVE =
            Pattern.compile(".*(?:all_?reduce|all_?gather|reduce_?scatter|all_?to_?all).*");
    /** DeepEP, pplx-kernels and MoRI send tokens to their experts and back. */
    private static final Pattern EXPERTS =
            Pattern.compile("(?:deep_?ep|pplx|mori)\\w*::(?!.*layout).*(?:dispatch|combine|notify).*");
    /** PyTorch's own kernels, and compiled ones, which are named after every op that they were fused with. */
    private static final Pattern FRAMEWORK = Pattern.compile("at::.*|triton_.*");

    private GpuKernelNames() {}

    /** {@link CollectiveKind#NONE} for a kernel that computes. */
    static CollectiveKind collectiveOf(String kernel) {
        String function = functionOf(kernel);
        if (FRAMEWORK.matcher(function).matches() || function.startsWith("aclnn")) {
            return CollectiveKind.NONE;
        }
        if (EXPERTS.matcher(function).matches()) {
            return CollectiveKind.ALL_TO_ALL;
        }
        if (function.contains("cross_device_reduce")) {
            return CollectiveKind.ALL_REDUCE;
        }
        return LIBRARY.matcher(function).matches()
                        || COLLECTIVE.matcher(function).matches()
                ? CollectiveKind.namedIn(function)
                : CollectiveKind.NONE;
    }

    /** Such a kernel may copy or fill a collective's tensors under its call. */
    static boolean isFrameworks(String kernel) {
        return FRAMEWORK.matcher(functionOf(kernel)).matches();
    }

    private static String functionOf(String kernel) {
        String signature = kernel.replace("(anonymous namespace)::", "");
        int end = StringUtils.indexOfAny(signature, '<', '(');
        return signature
                .substring(signature.startsWith("void ") ? "void ".length() : 0, end < 0 ? signature.length() : end)
                .toLowerCase(Locale.ROOT);
    }
}
