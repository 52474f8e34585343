package dev.ridgeline.capture.acl;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/** Loads each library by its present name, or else by that of older releases. */
public final class CannLibraries {
    /** RTLD_LAZY and RTLD_GLOBAL: mstx looks for the profiler among the global symbols, once, and is mute for good if it is not there. */
    private static final Map<String, Object> OPTIONS =
            Map.of(Library.OPTION_OPEN_FLAGS, 0x101, Library.OPTION_STRING_ENCODING, "UTF-8");

    private CannLibraries() {}

    public static Acl runtime() {
        return load(Acl.class, "libacl_rt.so", "libascendcl.so");
    }

    public static AclProf profiler() {
        return load(AclProf.class, "libmsprofiler.so", "libascendcl.so");
    }

    /** Call {@link #profiler} first. */
    public static Mstx ranges() {
        return load(Mstx.class, "libms_tools_ext.so");
    }

    private static <T extends Library> T load(Class<T> functions, String... names) {
        String root = System.getenv().getOrDefault("ASCEND_HOME_PATH", "");
        String reason = "CANN runs on Linux only";
        for (String name : Platform.isLinux() ? names : new String[0]) {
            Path file = Path.of(root, "lib64", name);
            try {
                return Native.load(!root.isEmpty() && Files.exists(file) ? file.toString() : name, functions, OPTIONS);
            } catch (UnsatisfiedLinkError absent) {
                reason = String.valueOf(absent.getMessage()).lines().limit(2).collect(Collectors.joining(" "));
            }
        }
        throw new IllegalStateException("%s cannot be loaded (%s). Source CANN's set_env.sh before Java starts."
                .formatted(String.join(" or ", names), reason));
    }
}
