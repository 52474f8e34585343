package dev.ridgeline.capture.acl;

import com.sun.jna.Library;
import com.sun.jna.ptr.IntByReference;
import org.jspecify.annotations.Nullable;

/** The runtime's functions. */
public interface Acl extends Library {
    int REPEAT_INITIALIZE = 100_002;

    int aclInit(@Nullable String configPath);

    int aclrtGetDeviceCount(IntByReference count);

    int aclrtSetDevice(int deviceId);

    int aclrtSynchronizeDevice();

    @Nullable
    String aclrtGetSocName();

    @Nullable
    String aclGetRecentErrMsg();
}
