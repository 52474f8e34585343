package dev.ridgeline.samples.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that one training step did on one rank, whether or not the profiler keeps it.
 *
 * @param marker the {@code ProfilerStep} op, which is not among the others
 * @param lastBackwardStartNs the start of the last micro-batch's first backward kernel
 */
public record Step(
        int number,
        HostOp marker,
        HostEvents host,
        DeviceEvents device,
        List<ReadyGradient> gradients,
        List<MstxEvent> mstx,
        long lastBackwardStartNs) {
    /** Ops and frames are in the order they ended, so children come before their parents. */
    public record HostEvents(List<HostOp> ops, List<PythonFrame> frames, List<Launch> launches) {}

    /** The tasks that the step launched, whenever they ran. */
    public record DeviceEvents(List<Kernel> kernels, List<StreamTask> tasks, List<Collective> collectives) {
        static DeviceEvents none() {
            return new DeviceEvents(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        }
    }

    public List<HostOp> hostOps(boolean withMarker) {
        return withMarker
                ? Stream.concat(host.ops().stream(), Stream.of(marker)).toList()
                : host.ops();
    }

    public List<Span> kernelSpans() {
        return device.kernels().stream().map(Kernel::span).toList();
    }

    public List<Span> collectiveSpans() {
        return device.collectives().stream().map(Collective::span).toList();
    }
}
