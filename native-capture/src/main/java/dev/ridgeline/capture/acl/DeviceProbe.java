package dev.ridgeline.capture.acl;

import static java.util.Objects.requireNonNullElse;

import com.sun.jna.ptr.IntByReference;
import java.nio.file.Path;
import java.util.List;

/** The program of a child JVM, whose crash in a driver harms nothing. It answers as CANN's Python binding does. */
public final class DeviceProbe {
    private DeviceProbe() {}

    public static void main(String[] unused) {
        Acl acl = CannLibraries.runtime();
        IntByReference count = new IntByReference();
        int result = acl.aclrtGetDeviceCount(count);
        System.out.println("(" + count.getValue() + ", " + result + ")");
        System.out.println(requireNonNullElse(acl.aclrtGetSocName(), "None"));
    }

    public static List<String> command() {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:+SuppressFatalErrorMessage",
                "-XX:-CreateCoredumpOnCrash",
                "-cp",
                System.getProperty("java.class.path"),
                DeviceProbe.class.getName());
    }
}
