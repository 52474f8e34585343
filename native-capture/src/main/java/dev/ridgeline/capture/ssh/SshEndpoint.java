package dev.ridgeline.capture.ssh;

import java.nio.file.Path;
import java.util.List;
import org.apache.sshd.client.config.hosts.KnownHostHashValue;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.util.net.SshdSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * One SSH server and how to log in to it.
 *
 * @param keyAddress the name and port under which its key is known
 * @param knownHosts a new key is added to the first
 * @param checking the value of {@code StrictHostKeyChecking}
 */
record SshEndpoint(
        String host,
        int port,
        String user,
        SshdSocketAddress keyAddress,
        @Nullable String agent,
        List<Path> knownHosts,
        String checking,
        @Nullable Proxy proxy) {
    /** A ProxyCommand, with its tokens filled in. */
    record Proxy(String command, SshConfigFile.Line line) {}

    String title() {
        return user + "@" + host + (port == SshConstants.DEFAULT_PORT ? "" : ":" + port);
    }

    String keyName() {
        return KnownHostHashValue.createHostPattern(keyAddress.getHostName(), keyAddress.getPort());
    }
}
