package dev.ridgeline.capture.debug;

import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.text.Message;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The process at the other end, and what its release can do.
 *
 * @param version empty from 1.0
 */
public record DebuggedJob(String device, String backend, String version) {
    private static final Pattern RELEASE = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})(?:\\D.*)?");

    static DebuggedJob of(Wire.Metadata metadata) {
        return new DebuggedJob(
                metadata.getDeviceName().replaceFirst(":.*", ""),
                metadata.getBackend().isEmpty() ? "Ascend" : metadata.getBackend(),
                metadata.getMsVersion());
    }

    boolean isAtLeast(int major, int minor) {
        Matcher release = RELEASE.matcher(version.isEmpty() ? "1.0" : version);
        return release.matches()
                && Integer.parseInt(release.group(1)) * 1000 + Integer.parseInt(release.group(2))
                        >= major * 1000 + minor;
    }

    boolean isKnown() {
        return isAtLeast(1, 0) && !isAtLeast(3, 0);
    }

    public boolean stopsAtNodes() {
        return backend.equals("GPU");
    }

    public Message title() {
        return Message.of("debug.job", version.isEmpty() ? "1.0" : version, (backend + " " + device).strip());
    }
}
