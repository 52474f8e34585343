package dev.ridgeline.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.Collective;
import dev.ridgeline.model.Dialect;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LaneNames;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.SliceKind;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Every vendor's names at once. They do not clash, and a trace need not say who wrote it. */
public final class StandardDialect implements Dialect {
    @Override
    public LaneTag tagLane(LaneKey key, LaneNames.Entry process, LaneNames.Entry thread) {
        Integer device = process.device != null ? process.device : AscendNames.deviceOf(key.process(), process);
        LaneRole role = key.counter() ? LaneRole.COUNTER : AscendNames.roleOf(process.name, thread.name);
        String group = thread.group != null ? thread.group : AscendNames.groupOfLane(thread.name);
        return new LaneTag(role, device, group);
    }

    @Override
    public SliceTag tagSlice(LaneRole lane, SliceFacts facts) {
        SliceTag graphMode = stepTraceTag(facts);
        if (graphMode != null) {
            return graphMode;
        }
        SliceKind kind = facts.statedKind() != null ? facts.statedKind() : kindOf(lane, facts);
        if (kind == null) {
            return new SliceTag(SliceKind.CONTROL, Meaning.NONE, Collective.NONE, null, LinkKind.LAUNCH, false);
        }
        String name = facts.name();
        SliceTag tag = switch (kind) {
            case HOST_OP -> hostOpTag(facts);
            case KERNEL -> SliceTag.of(kind, meaningOfKernel(name), null);
            case COLLECTIVE ->
                new SliceTag(
                        kind,
                        meaningOfCollective(facts),
                        collectiveOf(name),
                        AscendNames.groupDigits(name),
                        LinkKind.LAUNCH,
                        true);
            case RANGE -> rangeTag(name);
            case DERIVED -> SliceTag.of(kind, AscendNames.meaningOfOverlap(name), null);
            default -> SliceTag.of(kind);
        };
        // Only GPU events have a category here. Their launch calls nest in the op, and so stand for it.
        return lane == LaneRole.GENERAL && !facts.category().isEmpty() ? tag.linkedBy(LinkKind.ISSUE) : tag;
    }

    private static @Nullable SliceKind kindOf(LaneRole lane, SliceFacts facts) {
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

    private static SliceKind kindByCategory(SliceFacts facts) {
        return switch (facts.category()) {
            case TorchNames.OP_CATEGORY,
                    TorchNames.FRAME_CATEGORY,
                    "enqueue",
                    "dequeue",
                    "user_annotation",
                    "Operator" -> SliceKind.HOST_OP;
            case "cuda_runtime", "cuda_driver", "Runtime" -> SliceKind.LAUNCH;
            case "kernel", "Kernel" -> facts.name().startsWith("nccl") ? SliceKind.COLLECTIVE : SliceKind.KERNEL;
            case "gpu_memcpy", "gpu_memset", "Memcpy", "Memset" -> SliceKind.COPY;
            case "gpu_user_annotation", "Trace" -> SliceKind.DERIVED;
            default -> kindWithoutLaneName(facts);
        };
    }

    /** A file that is cut short can lack the metadata that names its lanes, but a task still has its type. */
    private static SliceKind kindWithoutLaneName(SliceFacts facts) {
        if (facts.name().startsWith("hcom_")
                && facts.category().isEmpty()
                && facts.taskType().isEmpty()) {
            return SliceKind.COLLECTIVE;
        }
        return facts.taskType().isEmpty()
                ? SliceKind.OTHER
                : requireNonNullElse(AscendNames.kindOfTask(facts.name(), facts.taskType()), SliceKind.OTHER);
    }

    private static SliceTag hostOpTag(SliceFacts facts) {
        if (facts.category().equals(TorchNames.FRAME_CATEGORY)) {
            return SliceTag.of(SliceKind.HOST_OP, Meaning.PYTHON_FRAME, null);
        }
        Meaning meaning =
                facts.taskType().equals(TorchNames.NO_TENSOR) ? Meaning.NONE : TorchNames.meaningOf(facts.name());
        return SliceTag.of(
                SliceKind.HOST_OP,
                meaning,
                meaning == Meaning.STEP ? facts.name().substring(TorchNames.STEP_PREFIX.length()) : null);
    }

    private static SliceTag rangeTag(String name) {
        String role = VerlNames.roleOfRange(name);
        return SliceTag.of(SliceKind.RANGE, role != null ? Meaning.ROLE : TorchNames.meaningOfRange(name), role);
    }

    /** Step-trace events can sit on any lane, so they go by category. */
    private static @Nullable SliceTag stepTraceTag(SliceFacts facts) {
        return switch (facts.category()) {
            case GraphNames.ITERATION ->
                SliceTag.of(SliceKind.DERIVED, Meaning.ITERATION, GraphNames.iterationOf(facts.name()));
            case GraphNames.FORWARD_AND_BACKWARD -> SliceTag.of(SliceKind.DERIVED, Meaning.FORWARD_AND_BACKWARD, null);
            case GraphNames.REDUCE -> SliceTag.of(SliceKind.DERIVED, Meaning.GRADIENT_REDUCE, null);
            case GraphNames.REFRESH, "GetNext Time" -> SliceTag.of(SliceKind.DERIVED);
            default -> null;
        };
    }

    private static Meaning meaningOfCollective(SliceFacts facts) {
        if (facts.category().equals(GraphNames.GRADIENT_SEGMENT)) {
            return Meaning.GRADIENT_REDUCE;
        }
        return facts.name().startsWith("hcom_receive") ? Meaning.BUBBLE : Meaning.NONE;
    }

    /** A graph's kernel is named by its scope path. */
    private static Meaning meaningOfKernel(String path) {
        if (GraphNames.isGradientMarker(path, "")) {
            return Meaning.GRADIENT_MARKER;
        }
        if (path.startsWith("Gradients/")) {
            return Meaning.BACKWARD_KERNEL;
        }
        return path.contains("/optimizer") || (path.startsWith("optimizer") && path.contains("/"))
                ? Meaning.OPTIMIZER
                : Meaning.NONE;
    }

    private static Collective collectiveOf(String name) {
        String word = name.substring(name.lastIndexOf('/') + 1)
                .toLowerCase(Locale.ROOT)
                .replace("_", "");
        if (word.contains("allreduce")) {
            return Collective.ALL_REDUCE;
        } else if (word.contains("reducescatter")) {
            return Collective.REDUCE_SCATTER;
        } else if (word.contains("allgather")) {
            return Collective.ALL_GATHER;
        } else if (word.contains("broadcast")) {
            return Collective.BROADCAST;
        } else if (word.contains("alltoall")) {
            return Collective.ALL_TO_ALL;
        } else if (word.contains("sendrecv")) {
            return Collective.SEND_RECEIVE;
        } else if (word.contains("receive")) {
            return Collective.RECEIVE;
        } else if (word.contains("send")) {
            return Collective.SEND;
        }
        return word.contains("reduce") ? Collective.REDUCE : Collective.UNKNOWN;
    }

    @Override
    public String gradientMarkerType() {
        return GraphNames.GRADIENT_MARKER;
    }

    @Override
    public @Nullable String operatorTypeIn(String name) {
        String eager = AscendNames.operatorTypeIn(name);
        return eager != null ? eager : GraphNames.operatorTypeIn(name);
    }
}
