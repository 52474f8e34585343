package dev.ridgeline.dialect;

import dev.ridgeline.model.SliceMeaning;
import java.util.regex.Pattern;

/** The host events under which a device is known to run out of work. */
final class HostStallNames {
    private static final Pattern BLOCKING_COPY = Pattern.compile("(?:AscendCL@)?aclrtMemcpy|(?:cuda|hip)Memcpy");

    /** Not aclopCompileAndExecute, which also runs kernels that were compiled before. */
    private static final Pattern COMPILING_CALL =
            Pattern.compile("(?:AscendCL@)?opCompile|cuModuleLoad\\w*|cuLibraryLoad\\w*");

    private static final Pattern ALLOCATOR_CALL = Pattern.compile(
            "(?:AscendCL@)?(?:aclMallocMemInner|aclrt(?:Malloc(?:Align32|Physical|WithCfg)?|Free(?:Physical)?|(?:Map|Unmap)Mem))"
                    + "|(?:cuda|hip)(?:Malloc|Free)|(?:cu|hip)Mem(?:Create|Map|Unmap|Release|SetAccess)");

    private HostStallNames() {}

    /** CANN's runtime level repeats the calls of the level above it. */
    static SliceMeaning meaningOfCall(String name) {
        if ((name.contains("Synchronize") && !name.startsWith("Runtime@"))
                || BLOCKING_COPY.matcher(name).matches()) {
            return SliceMeaning.SYNC;
        }
        if (name.endsWith("StreamWaitEvent") && !name.startsWith("Runtime@")) {
            return SliceMeaning.EVENT_WAIT_CALL;
        }
        if (ALLOCATOR_CALL.matcher(name).matches()) {
            return SliceMeaning.ALLOCATOR_CALL;
        }
        return COMPILING_CALL.matcher(name).matches() ? SliceMeaning.COMPILATION : SliceMeaning.NONE;
    }

    static SliceMeaning meaningOfOp(String name) {
        if (name.startsWith("enumerate(DataLoader)")) {
            return SliceMeaning.DATA_LOADER;
        }
        if (name.equals("aten::item")) {
            return SliceMeaning.MAY_SYNC;
        }
        return name.endsWith("(dynamo_timed)") ? SliceMeaning.COMPILATION : meaningOfOther(name);
    }

    static SliceMeaning meaningOfOther(String name) {
        return name.equals("GC") || name.equals("Python GC") ? SliceMeaning.GARBAGE_COLLECTION : SliceMeaning.NONE;
    }
}
