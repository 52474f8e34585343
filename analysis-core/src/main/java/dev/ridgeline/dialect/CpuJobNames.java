package dev.ridgeline.dialect;

import dev.ridgeline.model.HostWork;
import dev.ridgeline.model.Missing;
import java.util.Locale;
import java.util.regex.Pattern;

/** The events of a PyTorch job that computes on the CPU and communicates through gloo. */
public final class CpuJobNames {
    static final int WORKERS_PER_GROUP = 2;
    static final String RECEIVE = "gloo:recv";

    private static final String TRANSFER_PREFIX = "gloo:";
    private static final String CALL_PREFIX = "c10d::";
    private static final Pattern OF_DEVICE =
            Pattern.compile("(?s)([nhx]ccl:|Hccl|aclnn|npu::|aten::_?(cudnn|miopen)_).*|empty_tensor");
    /** The engine, and its built-in nodes such as AddmmBackward0, do nothing but call operators. */
    private static final Pattern OF_AUTOGRAD = Pattern.compile("(?s)autograd::engine::.*|\\w+Backward\\d+");

    private CpuJobNames() {}

    static HostWork workOf(String name, String category) {
        if (OF_DEVICE.matcher(name).matches()) {
            return HostWork.SIGN_OF_DEVICE;
        }
        if (name.startsWith(TRANSFER_PREFIX)) {
            return HostWork.TRANSFER;
        }
        if (name.startsWith(CALL_PREFIX)) {
            return HostWork.CALL;
        }
        return category.equals(TorchNames.OP_CATEGORY)
                        && !OF_AUTOGRAD.matcher(name).matches()
                ? HostWork.OPERATOR
                : HostWork.NONE;
    }

    /** Which input of a call or a transfer is the data that it sends; {@link Missing#INDEX} for any other event. */
    public static int payloadInputOf(String name) {
        if (name.startsWith(CALL_PREFIX)) {
            // These take their output first.
            return name.contains("gather") || name.contains("scatter") || name.contains("alltoall") ? 1 : 0;
        }
        return name.startsWith(TRANSFER_PREFIX) ? 0 : Missing.INDEX;
    }

    /** Whether a process group's backend, such as {@code cpu:gloo,cuda:nccl}, has a library that needs a device. */
    public static boolean needsDevice(String backend) {
        return backend.toLowerCase(Locale.ROOT).contains("ccl");
    }
}
