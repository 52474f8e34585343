package dev.ridgeline.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.LaneNames;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The names of CANN's processes, lanes and tasks. Readers of tables use them to lay out lanes as the vendor does. */
public final class AscendNames {
    public static final String FRAMEWORK_PROCESS = "Python";
    public static final String RUNTIME_PROCESS = "CANN";
    public static final String HARDWARE_PROCESS = "Ascend Hardware";
    public static final String COMMUNICATION_PROCESS = "Communication";
    public static final String OVERLAP_PROCESS = "Overlap Analysis";

    /** Stands for "none" in every id field. */
    public static final long NO_ID = 0xFFFF_FFFFL;

    private static final Pattern GROUP_LANE = Pattern.compile("Group (.+) Communication");
    private static final Pattern GROUP_DIGITS = Pattern.compile("__(\\d{1,3})_\\d+(?:_\\d+)?$");
    private static final Pattern DEVICE_LABEL = Pattern.compile("(?:[NGX]PU|device)[ :]?(\\d{1,6})");
    private static final Pattern RUNTIME_WORD = Pattern.compile("[A-Z0-9_]*_[A-Z0-9_]*");
    private static final Pattern ACLNN_KERNEL = Pattern.compile("aclnn\\w+_\\w+_([A-Za-z0-9]+)");

    /** An operator that is compiled when it is first called has a serial number, as have the kernels that the compiler adds to it. */
    private static final Pattern NUMBERED_KERNEL =
            Pattern.compile("(?!(?:Relu6|Expm1|Atan2|Exp2|Log2|Log10)$)([A-Z][A-Za-z\\d]{1,60}[A-UW-Za-z])\\d{1,6}");

    private static final Pattern HELPER_KERNEL =
            Pattern.compile("(?:trans|[A-Z]\\w{1,60}\\d)_(TransData|Cast|Transpose|MemSet|AtomicAddrClean)(?:_\\d+)?");
    private static final Set<String> KERNEL_TYPES = Set.of(
            "AI_CORE",
            "AI_VECTOR_CORE",
            "MIX_AIC",
            "MIX_AIV",
            "AI_CPU",
            "DSA_SQE",
            "DSA",
            "AI_SIMT",
            "SIMT",
            "AIV_SQE",
            "KERNEL_AICORE",
            "KERNEL_AIVEC",
            "KERNEL_AICPU",
            "KERNEL_SIMT",
            "KERNEL_MIX_AIC",
            "KERNEL_MIX_AIV");
    private static final Set<String> SUB_TASK_TYPES = Set.of("Write Value", "Notify Wait", "Notify Record", "SDMA");
    private static final Pattern CONTROL_TYPE = Pattern.compile(
            "other|HCCL|COMMUNICATION|FFTS_PLUS|.*_SQE|(EVENT|NOTIFY|PROFIL|TASK|MODEL|STREAM|LABEL|REDUCE|MEM|RDMA|WRITE|STARS).*");

    private AscendNames() {}

    static LaneRole roleOf(@Nullable String process, @Nullable String thread) {
        return switch (requireNonNullElse(process, "")) {
            case RUNTIME_PROCESS -> LaneRole.RUNTIME_CALLS;
            case HARDWARE_PROCESS -> LaneRole.DEVICE_STREAM;
            case COMMUNICATION_PROCESS, "HCCL" ->
                thread != null && thread.contains("Communication") ? LaneRole.COLLECTIVES : LaneRole.COLLECTIVE_PLANE;
            case OVERLAP_PROCESS, "Step Trace", "Scope Layer" -> LaneRole.DERIVED;
            case "MindSpore", "CPU OP" -> LaneRole.FRAMEWORK_OPS;
            default -> LaneRole.GENERAL;
        };
    }

    /** The device of a process that is labelled as one; the pid holds it only where it also holds the sort index. */
    static @Nullable Integer deviceOf(String pid, LaneNames.Entry process) {
        String label = requireNonNullElse(process.label, "");
        Matcher numbered = DEVICE_LABEL.matcher(label);
        if (numbered.matches()) {
            return Integer.valueOf(numbered.group(1));
        }
        if (label.equals("Ascend NPU") && pid.matches("\\d{1,3}")) {
            return Integer.valueOf(pid);
        }
        if (label.equals("NPU") && process.sortIndex != null && pid.matches("\\d{4,18}")) {
            long bits = Long.parseLong(pid);
            return (bits >> 5 & 31) == process.sortIndex ? (int) (bits & 31) : null;
        }
        return null;
    }

    /** Older exports put an index where newer ones put the group's name. */
    static @Nullable String groupOfLane(@Nullable String thread) {
        Matcher lane = GROUP_LANE.matcher(requireNonNullElse(thread, ""));
        if (!lane.matches() || lane.group(1).matches("\\d{1,6}")) {
            return null;
        }
        return groupId(lane.group(1));
    }

    /** The last three digits of the group's id, which every collective's name holds. */
    static @Nullable String groupDigits(String collectiveName) {
        Matcher digits = GROUP_DIGITS.matcher(collectiveName);
        return digits.find() ? digits.group(1) : null;
    }

    /** The hash under which the vendor's side files know a group. A name that already is one stays. */
    public static String groupId(String fullName) {
        if (fullName.matches("\\d{7,20}")) {
            return fullName;
        }
        int high = 0;
        int low = 0;
        for (int at = 0; at < fullName.length(); at++) {
            high = high * 29 + fullName.charAt(at);
            low = low * 131 + fullName.charAt(at);
        }
        return Long.toUnsignedString((long) high << 32 | Integer.toUnsignedLong(low));
    }

    /** The kind of a task on a hardware stream, or null if its type is new to us. */
    public static @Nullable SliceKind kindOfTask(String name, String taskType) {
        if (taskType.isEmpty()) {
            return SliceKind.DEVICE_RANGE;
        }
        if (KERNEL_TYPES.contains(taskType)) {
            return carriesCommunication(name) ? SliceKind.SUB_TASK : SliceKind.KERNEL;
        }
        if (name.equals("MEMCPY_ASYNC") || name.equals("MemcopyAsync")) {
            return SliceKind.COPY;
        }
        if (taskType.equals("Other")) {
            if (name.equals("Other") || RUNTIME_WORD.matcher(name).matches()) {
                return SliceKind.CONTROL;
            }
            return carriesCommunication(name) ? SliceKind.SUB_TASK : SliceKind.KERNEL;
        }
        if (SUB_TASK_TYPES.contains(taskType)) {
            return SliceKind.SUB_TASK;
        }
        return CONTROL_TYPE.matcher(taskType).matches() ? SliceKind.CONTROL : null;
    }

    /** Such tasks run on compute cores, but only to carry out a collective. */
    public static boolean carriesCommunication(String taskName) {
        return taskName.endsWith("AicpuKernel") || taskName.endsWith("AivKernel");
    }

    /** A collective's sub-task that copies within a machine. */
    public record LocalCopy(long bytes, String link) {}

    /** Empty for the arguments of any other sub-task. */
    public static Optional<LocalCopy> copyIn(Map<String, String> arguments) {
        return Optional.of(new LocalCopy(
                        NumberUtils.toLong(arguments.get("size(Byte)")), arguments.getOrDefault("link type", "")))
                .filter(copy -> copy.bytes > 0 && "SDMA".equals(arguments.get("transport type")));
    }

    /** Whether the core type of a kernel table's row marks it as a communication op. */
    public static boolean isCommunicationCore(String core) {
        return core.equalsIgnoreCase("HCCL") || core.equalsIgnoreCase("COMMUNICATION");
    }

    static SliceMeaning meaningOfOverlap(String name) {
        return switch (name) {
            case "Computing" -> SliceMeaning.VENDOR_COMPUTING;
            case "Communication" -> SliceMeaning.VENDOR_COMMUNICATION;
            case "Communication(Not Overlapped)" -> SliceMeaning.VENDOR_NOT_OVERLAPPED;
            case "Free" -> SliceMeaning.VENDOR_FREE;
            default -> SliceMeaning.NONE;
        };
    }

    /** An eager kernel is named {@code aclnnCall_Kernel_Type}. */
    static @Nullable String operatorTypeIn(String name) {
        return Stream.of(ACLNN_KERNEL, HELPER_KERNEL, NUMBERED_KERNEL)
                .map(pattern -> pattern.matcher(name))
                .filter(found -> name.length() < 500 && found.matches())
                .map(found -> found.group(1))
                .findFirst()
                .orElse(null);
    }

    static boolean isEventWait(String taskName) {
        return taskName.equals("EVENT_WAIT") || taskName.equals("NOTIFY_WAIT");
    }
}
