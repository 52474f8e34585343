package dev.ridgeline.capture.ssh;

import java.nio.file.Path;
import java.util.List;
import org.apache.sshd.common.SshConstants;
import org.jspecify.annotations.Nullable;

/**
 * One SSH server and how to log in to it.
 *
 * @param keyName the name under which its key is known
 * @param knownHosts a new key is added to the first
 * @param checking the value of {@code StrictHostKeyChecking}
 */
record Endpoint(
        String host,
        int port,
        String user,
        String keyName,
        List<Path> identities,
        @Nullable Path agent,
        List<Path> knownHosts,
        String checking) {
    String title() {
        return user + "@" + host + (port == SshConstants.DEFAULT_PORT ? "" : ":" + port);
    }
}
