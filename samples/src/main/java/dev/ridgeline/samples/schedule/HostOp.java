package dev.ridgeline.samples.schedule;

import dev.ridgeline.samples.job.Tensor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A framework op.
 *
 * @param sequence shared by a forward op and its backward node, and otherwise {@link #NO_SEQUENCE}
 * @param callStack the open Python frames, innermost first
 * @param launch the kernel, copy or collective that this op itself started, not one of its children's
 */
public record HostOp(
        String name,
        HostThread thread,
        Span span,
        List<Tensor> inputs,
        long sequence,
        List<String> callStack,
        @Nullable Launch launch) {
    public static final long NO_SEQUENCE = -1;
    public static final String ACCUMULATE_GRAD = "torch::autograd::AccumulateGrad";

    /** Whether the autograd engine runs this op on behalf of the forward thread. */
    public boolean isAutogradNode() {
        return thread == HostThread.AUTOGRAD && (sequence != NO_SEQUENCE || name.equals(ACCUMULATE_GRAD));
    }
}
