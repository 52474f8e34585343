package dev.ridgeline.capture.acl;

import com.sun.jna.Library;
import com.sun.jna.Pointer;
import org.jspecify.annotations.Nullable;

/** The profiler's functions. CANN runs on 64-bit machines only, so a size is a long. */
public interface AclProf extends Library {
    long ACL_API = 0x1;
    long TASK_TIME = 0x2;
    long AICORE_METRICS = 0x4;
    long AICPU = 0x8;
    long MSPROFTX = 0x80;
    long RUNTIME_API = 0x100;
    long TASK_TIME_L0 = 0x800;
    long TASK_MEMORY = 0x1000;
    int PIPE_UTILIZATION = 1;
    int NO_METRICS = 0xFF;
    int STEP_START = 0;
    int STEP_END = 1;

    int aclprofInit(byte[] resultPath, long length);

    @Nullable
    Pointer aclprofCreateConfig(int[] devices, int count, int metrics, @Nullable Pointer events, long dataTypes);

    int aclprofStart(Pointer config);

    int aclprofStop(Pointer config);

    int aclprofDestroyConfig(Pointer config);

    int aclprofFinalize();

    Pointer aclprofCreateStepInfo();

    int aclprofGetStepTimestamp(Pointer step, int tag, @Nullable Pointer stream);

    void aclprofDestroyStepInfo(Pointer step);
}
