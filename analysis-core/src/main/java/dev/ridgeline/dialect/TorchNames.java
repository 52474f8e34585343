package dev.ridgeline.dialect;

import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names and categories of PyTorch's events, on NPUs and GPUs alike. */
public final class TorchNames {
    public static final String OP_CATEGORY = "cpu_op";
    public static final String ANNOTATION_CATEGORY = "user_annotation";
    public static final String FRAME_CATEGORY = "python_function";
    public static final String STEP_PREFIX = "ProfilerStep#";

    /** Python frames share threads with ops, but do not nest with them. */
    public static final String FRAME_LAYER = "Python stack";

    /** Ranges may cross each other and the ops of their thread. */
    public static final String RANGE_LAYER = "ranges";

    /** The task type that readers give an op that was handed no tensor: such an op is no gradient. */
    public static final String NO_TENSOR = "no tensor";

    private static final String GRADIENT = "torch::autograd::AccumulateGrad";

    /** torch_npu's call records, its steps, and the JSON message that it puts around each collective. */
    private static final Pattern OWN_RANGE = Pattern.compile("(?s)mstx_.*|step \\d+|ProfilerStep#\\d+|\\{.*opName.*");

    private static final Pattern RANK = Pattern.compile("\\d{1,7}");

    private TorchNames() {}

    static SliceMeaning meaningOf(String opName) {
        if (opName.startsWith("autograd::engine::evaluate_function")) {
            return SliceMeaning.BACKWARD_NODE;
        }
        if (opName.startsWith(STEP_PREFIX)) {
            return SliceMeaning.STEP;
        }
        if (opName.startsWith("Optimizer.step#")) {
            return SliceMeaning.OPTIMIZER;
        }
        if (opName.startsWith("Optimizer.zero_grad#")) {
            return SliceMeaning.ZERO_GRAD;
        }
        if (isCollectiveCall(opName)) {
            return SliceMeaning.COLLECTIVE_CALL;
        }
        if (opName.startsWith("FSDP::post_backward_reduce")) {
            return SliceMeaning.SHARDED_REDUCE;
        }
        if (opName.startsWith("FSDP::root_pre_forward")) {
            return SliceMeaning.FORWARD_START;
        }
        return switch (opName) {
            case "SyncBatchNormBackward" -> SliceMeaning.BATCH_STATISTICS;
            case "FullyShardedDataParallel._post_backward_hook" -> SliceMeaning.SHARDED_REDUCE;
            case GRADIENT -> SliceMeaning.GRADIENT;
            // Without a device, operators stand for kernels.
            case "aten::argmax", "aten::multinomial" -> SliceMeaning.TOKEN_CHOICE;
            case "aten::scaled_dot_product_attention" -> SliceMeaning.SEQUENCE_ATTENTION;
            case "FullyShardedDataParallel.forward", "DistributedDataParallel.forward" -> SliceMeaning.FORWARD_CALL;
            case "torch.distributed.ddp.reducer::copy_bucket_to_grad" -> SliceMeaning.COPY_BACK;
            default -> HostStallNames.meaningOfOp(opName);
        };
    }

    static SliceMeaning meaningOfRange(String name) {
        return switch (name) {
            case "TransformerBlock" -> SliceMeaning.FORWARD_CALL;
            case "TransformerLayer" -> SliceMeaning.LAYER;
            default -> OWN_RANGE.matcher(name).matches() ? SliceMeaning.PROFILER_RANGE : SliceMeaning.NONE;
        };
    }

    /** Whether the analysis needs the size of this op's first input. */
    public static boolean isSizedByFirstInput(String opName) {
        return opName.equals(GRADIENT) || isCollectiveCall(opName);
    }

    private static boolean isCollectiveCall(String opName) {
        return opName.startsWith("nccl:") || opName.startsWith("xccl:");
    }

    /** Whether the ranges of this mstx domain are torch_npu's own. */
    static boolean isOwnDomain(String domain) {
        return domain.equals("mfu_flops") || domain.equals("communication");
    }

    /** The layer of its thread on which an event of this category is nested. */
    public static String layerOf(String category) {
        return switch (category) {
            case FRAME_CATEGORY -> FRAME_LAYER;
            case "gpu_user_annotation" -> RANGE_LAYER;
            default -> "";
        };
    }

    /** Whether events of this category are a device's kernels and collectives, whose arguments may name a group and the device. */
    public static boolean isTaskCategory(String category) {
        return category.equalsIgnoreCase("kernel")
                || category.equals("collective_comm")
                || category.equals(ExportNames.categoryOf(SliceKind.COLLECTIVE));
    }

    /** The link that a flow of this category stands for; null if correlation ids give the same link more exactly. A launch counts
     * only in a trace without any. */
    public static @Nullable LinkKind linkOfFlow(String category) {
        return switch (category) {
            case "async_npu" -> LinkKind.ISSUE;
            case "async_task_queue", "async_mindspore" -> LinkKind.QUEUE;
            case "fwdbwd", "forward_backward" -> LinkKind.FORWARD_BACKWARD;
            case "MsTx", "mstx" -> LinkKind.RANGE_TWIN;
            case "ac2g" -> LinkKind.LAUNCH;
            case "HostToDevice", "async_cpu_to_gpu", "async", "Data_aug Bound" -> null;
            default -> ExportNames.isOwn(category) ? ExportNames.linkOf(category) : LinkKind.OTHER;
        };
    }

    /** The ranks of a list inside a string. None if PyTorch has shortened it with dots. */
    public static List<Integer> ranksIn(String list) {
        return list.contains("...")
                ? List.of()
                : RANK.matcher(list)
                        .results()
                        .map(rank -> Integer.valueOf(rank.group()))
                        .toList();
    }
}
