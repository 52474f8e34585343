package dev.ridgeline.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.Dialect;
import dev.ridgeline.model.HostWork;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LaneNames;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every vendor's names at once. They do not clash, and a trace need not say who wrote it. */
public final class StandardDialect implements Dialect {
    @Override
    public LaneTag tagLane(LaneKey key, LaneNames.Entry process, LaneNames.Entry thread) {
        MergedTraceNames.TaggedProcess own = MergedTraceNames.of(key.process(), process.name);
        Integer device = process.device != null ? process.device : AscendNames.deviceOf(key.process(), process);
        LaneRole role = key.counter() ? LaneRole.COUNTER : AscendNames.roleOf(own.name(), thread.name);
        String group = thread.group != null ? thread.group : AscendNames.groupOfLane(thread.name);
        return new LaneTag(role, device, group, own.origin());
    }

    @Override
    public SliceTag tagSlice(LaneRole lane, SliceDescription facts) {
        SliceTag graphMode = stepTraceTag(facts);
        if (graphMode != null) {
            return graphMode;
        }
        SliceKind kind = facts.statedKind() != null
                ? facts.statedKind()
                : ExportNames.isOwn(facts.category()) ? ExportNames.kindOf(facts.category()) : kindOf(lane, facts);
        if (kind == null) {
            return new SliceTag(
                    SliceKind.CONTROL, SliceMeaning.NONE, CollectiveKind.NONE, null, LinkKind.LAUNCH, false);
        }
        String name = facts.name();
        SliceTag tag = switch (kind) {
            case HOST_OP -> hostOpTag(facts);
            case KERNEL -> SliceTag.of(kind, meaningOfKernel(name), null);
            case COLLECTIVE ->
                new SliceTag(
                        kind,
                        meaningOfCollective(facts),
                        collectiveOf(facts),
                        AscendNames.groupDigits(name),
                        LinkKind.LAUNCH,
                        true);
            case RANGE -> rangeTag(facts);
            case DERIVED -> SliceTag.of(kind, AscendNames.meaningOfOverlap(name), null);
            case LAUNCH -> SliceTag.of(kind, HostStallNames.meaningOfCall(name), null);
            case OTHER -> SliceTag.of(kind, HostStallNames.meaningOfOther(name), null);
            case CONTROL ->
                SliceTag.of(kind, AscendNames.isEventWait(name) ? SliceMeaning.EVENT_WAIT : SliceMeaning.NONE, null);
            default -> SliceTag.of(kind);
        };
        // Only GPU events have a category here. Their launch calls nest in the op, and so stand for it.
        return lane == LaneRole.GENERAL && !facts.category().isEmpty() && !ExportNames.isOwn(facts.category())
                ? tag.linkedBy(LinkKind.ISSUE)
                : tag;
    }

    @Override
    public HostWork hostWorkOf(SliceDescription facts) {
        SliceKind kind = kindByCategory(facts);
        return kind == SliceKind.LAUNCH || kind.isDeviceTask()
                ? HostWork.SIGN_OF_DEVICE
                : CpuJobNames.workOf(facts.name(), facts.category());
    }

    @Override
    public int workersPerGroup() {
        return CpuJobNames.WORKERS_PER_GROUP;
    }

    private static @Nullable SliceKind kindOf(LaneRole lane, SliceDescription facts) {
        return switch (lane) {
            case RUNTIME_CALLS -> SliceKind.LAUNCH;
            case DEVICE_STREAM -> AscendNames.kindOfTask(facts.name(), facts.taskType());
            case COLLECTIVES -> SliceKind.COLLECTIVE;
            case COLLECTIVE_PLANE -> SliceKind.SUB_TASK;
            case DERIVED -> SliceKind.DERIVED;
            case FRAMEWORK_OPS -> SliceKind.HOST_OP;
            case GENERAL, COUNTER -> kindByCategory(facts);
        };
    }

    private static SliceKind kindByCategory(SliceDescription facts) {
        return switch (facts.category()) {
            case TorchNames.OP_CATEGORY,
                    TorchNames.FRAME_CATEGORY,
                    "enqueue",
                    "dequeue",
                    TorchNames.ANNOTATION_CATEGORY,
                    "Operator" -> SliceKind.HOST_OP;
            case "Runtime" -> SliceKind.LAUNCH;
            case "collective_comm" -> SliceKind.COLLECTIVE;
            case "kernel", "Kernel" -> isCollectiveKernel(facts) ? SliceKind.COLLECTIVE : SliceKind.KERNEL;
            case "gpu_memcpy", "gpu_memset", "Memcpy", "Memset" -> SliceKind.COPY;
            case "gpu_user_annotation", "Trace" -> SliceKind.DERIVED;
            default ->
                facts.category().endsWith("_runtime") || facts.category().endsWith("_driver")
                        ? SliceKind.LAUNCH
                        : kindWithoutLaneName(facts);
        };
    }

    /** A GPU kernel's task type is the collective that its arguments name. */
    private static boolean isCollectiveKernel(SliceDescription facts) {
        return facts.name().startsWith("hcom_")
                || GpuKernelNames.collectiveOf(facts.name()) != CollectiveKind.NONE
                || (!facts.taskType().isEmpty()
                        && !GpuKernelNames.isFrameworks(facts.name())
                        && CollectiveKind.namedIn(facts.taskType()) != CollectiveKind.UNKNOWN);
    }

    private static CollectiveKind collectiveOf(SliceDescription facts) {
        CollectiveKind named = GpuKernelNames.collectiveOf(facts.name());
        CollectiveKind stated = CollectiveKind.namedIn(facts.taskType());
        return Stream.of(named.isCarrierOf(stated) ? stated : named, stated)
                .filter(kind -> kind != CollectiveKind.NONE && kind != CollectiveKind.UNKNOWN)
                .findFirst()
                .orElse(CollectiveKind.namedIn(facts.name()));
    }

    @Override
    public boolean mayCommunicate(String kernel) {
        return !GpuKernelNames.isFrameworks(kernel);
    }

    /** A file that is cut short can lack the metadata that names its lanes, but a task still has its type. */
    private static SliceKind kindWithoutLaneName(SliceDescription facts) {
        if (facts.name().startsWith("hcom_")
                && facts.category().isEmpty()
                && facts.taskType().isEmpty()) {
            return SliceKind.COLLECTIVE;
        }
        return facts.taskType().isEmpty()
                ? SliceKind.OTHER
                : requireNonNullElse(AscendNames.kindOfTask(facts.name(), facts.taskType()), SliceKind.OTHER);
    }

    private static SliceTag hostOpTag(SliceDescription facts) {
        if (facts.category().equals(TorchNames.FRAME_CATEGORY)) {
            return SliceTag.of(SliceKind.HOST_OP, SliceMeaning.PYTHON_FRAME, null);
        }
        SliceMeaning meaning =
                facts.taskType().equals(TorchNames.NO_TENSOR) ? SliceMeaning.NONE : TorchNames.meaningOf(facts.name());
        if (meaning == SliceMeaning.COLLECTIVE_CALL) {
            return new SliceTag(
                    SliceKind.HOST_OP, meaning, CollectiveKind.namedIn(facts.name()), null, LinkKind.LAUNCH, true);
        }
        return SliceTag.of(
                SliceKind.HOST_OP,
                meaning,
                meaning == SliceMeaning.STEP ? facts.name().substring(TorchNames.STEP_PREFIX.length()) : null);
    }

    private static SliceTag rangeTag(SliceDescription facts) {
        if (TorchNames.isOwnDomain(facts.taskType())) {
            return SliceTag.of(SliceKind.RANGE, SliceMeaning.PROFILER_RANGE, null);
        }
        String name = facts.name();
        String role = RlRoleNames.roleOfRange(name);
        return SliceTag.of(SliceKind.RANGE, role != null ? SliceMeaning.ROLE : TorchNames.meaningOfRange(name), role);
    }

    /** Step-trace events can sit on any lane, so they go by category. */
    private static @Nullable SliceTag stepTraceTag(SliceDescription facts) {
        return switch (facts.category()) {
            case GraphModeNames.ITERATION ->
                SliceTag.of(SliceKind.DERIVED, SliceMeaning.ITERATION, GraphModeNames.iterationOf(facts.name()));
            case GraphModeNames.FORWARD_AND_BACKWARD ->
                SliceTag.of(SliceKind.DERIVED, SliceMeaning.FORWARD_AND_BACKWARD, null);
            case GraphModeNames.REDUCE -> SliceTag.of(SliceKind.DERIVED, SliceMeaning.GRADIENT_REDUCE, null);
            case GraphModeNames.REFRESH, "GetNext Time" -> SliceTag.of(SliceKind.DERIVED);
            default -> null;
        };
    }

    private static SliceMeaning meaningOfCollective(SliceDescription facts) {
        if (facts.category().equals(GraphModeNames.GRADIENT_SEGMENT)) {
            return SliceMeaning.GRADIENT_REDUCE;
        }
        if (facts.name().startsWith("hcom_reduceScatter")) {
            return SliceMeaning.COUNTS_SHARD;
        }
        return facts.name().startsWith("hcom_receive") || facts.name().startsWith(CpuJobNames.RECEIVE)
                ? SliceMeaning.BUBBLE
                : SliceMeaning.NONE;
    }

    /** A graph's kernel is named by its scope path. */
    private static SliceMeaning meaningOfKernel(String path) {
        if (GraphModeNames.isGradientMarker(path, "")) {
            return SliceMeaning.GRADIENT_MARKER;
        }
        if (path.startsWith("Gradients/")) {
            return SliceMeaning.BACKWARD_KERNEL;
        }
        return path.contains("/optimizer") || (path.startsWith("optimizer") && path.contains("/"))
                ? SliceMeaning.OPTIMIZER
                : ModelKernelNames.meaningOf(path);
    }

    @Override
    public String gradientMarkerType() {
        return GraphModeNames.GRADIENT_MARKER;
    }

    @Override
    public @Nullable String operatorTypeIn(String name) {
        String eager = AscendNames.operatorTypeIn(name);
        return eager != null ? eager : GraphModeNames.operatorTypeIn(name);
    }
}
