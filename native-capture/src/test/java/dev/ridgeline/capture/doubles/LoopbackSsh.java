package dev.ridgeline.capture.doubles;

import dev.ridgeline.capture.machine.DaemonThreads;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.kex.BuiltinDHFactories;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.ExitCallback;
import org.apache.sshd.server.ServerBuilder;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.forward.AcceptAllForwardingFilter;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.condition.OS;

/** A real SSH server on loopback, with an Ed25519 user key and a client configuration that names it npu, and npu2. */
public final class LoopbackSsh implements AutoCloseable {
    public static final String PASSWORD = "correct horse";

    public final SshServer server = SshServer.setUpDefaultServer();
    public final KeyPair hostKey = KeyUtils.generateKeyPair(KeyPairProvider.ECDSA_SHA2_NISTP256, 256);
    public final KeyPair userKey = KeyUtils.generateKeyPair(KeyPairProvider.SSH_ED25519, 256);
    public final Path config;
    public final Path knownHosts;
    public final Path identity;
    public final List<String> commands = new CopyOnWriteArrayList<>();

    /** After this many bytes of one command's output, the connection breaks, once. */
    public final AtomicLong breakAfterBytes = new AtomicLong(Long.MAX_VALUE);

    public LoopbackSsh(Path folder) throws Exception {
        Assumptions.assumeTrue(OS.LINUX.isCurrentOs(), "the server runs a target's scripts");
        server.setHost("127.0.0.1");
        // The default, post-quantum exchange takes seconds in a JVM that has only its quick compiler.
        server.setKeyExchangeFactories(List.of(ServerBuilder.DH2KEX.apply(BuiltinDHFactories.curve25519)));
        server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
        server.setPublickeyAuthenticator(
                (user, key, session) -> user.equals("trainer") && KeyUtils.compareKeys(key, userKey.getPublic()));
        server.setPasswordAuthenticator((user, password, session) -> password.equals(PASSWORD));
        server.setForwardingFilter(AcceptAllForwardingFilter.INSTANCE);
        server.setCommandFactory((channel, command) -> new Exec(command));
        CoreModuleProperties.TCP_NODELAY.set(server, true);
        server.start();
        Files.createDirectories(folder);
        identity = folder.resolve("id_ed25519");
        try (OutputStream out = Files.newOutputStream(identity)) {
            OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(userKey, "test", null, out);
        }
        knownHosts = Files.writeString(
                folder.resolve("known_hosts"),
                "[127.0.0.1]:%d %s\n".formatted(server.getPort(), PublicKeyEntry.toString(hostKey.getPublic())));
        config = Files.writeString(folder.resolve("config"), """
                Host npu npu2
                    HostName 127.0.0.1
                    Port %d
                    User trainer
                    IdentityFile %s
                    IdentityAgent none
                    UserKnownHostsFile %s
                """.formatted(server.getPort(), identity, knownHosts));
    }

    public void dropConnections() {
        server.getActiveSessions().forEach(session -> session.close(true));
    }

    @Override
    public void close() throws IOException {
        server.stop(true);
    }

    /** As OpenSSH without a terminal: a login script may talk, and a lost connection closes the pipes and signals nothing. */
    private final class Exec implements org.apache.sshd.server.command.Command {
        private final String command;
        private InputStream in;
        private OutputStream out;
        private OutputStream err;
        private ExitCallback exit;
        private Process process;

        Exec(String command) {
            this.command = command;
        }

        @Override
        public void setInputStream(InputStream stream) {
            in = stream;
        }

        @Override
        public void setOutputStream(OutputStream stream) {
            out = stream;
        }

        @Override
        public void setErrorStream(OutputStream stream) {
            err = stream;
        }

        @Override
        public void setExitCallback(ExitCallback callback) {
            exit = callback;
        }

        @Override
        public void start(
                org.apache.sshd.server.channel.ChannelSession channel, org.apache.sshd.server.Environment environment)
                throws IOException {
            commands.add(command);
            process = new ProcessBuilder("sh", "-c", "printf 'Welcome to the cluster'; exec " + command)
                    .directory(config.getParent().toFile())
                    .start();
            DaemonThreads.start(() -> {
                try (OutputStream input = process.getOutputStream()) {
                    return pump(in, input);
                }
            });
            Future<Boolean> errors = DaemonThreads.start(() -> pump(process.getErrorStream(), err));
            DaemonThreads.start(() -> {
                try (InputStream output = process.getInputStream()) {
                    pump(output, out);
                }
                errors.get();
                exit.onExit(process.waitFor());
                return true;
            });
        }

        @Override
        public void destroy(org.apache.sshd.server.channel.ChannelSession channel) throws IOException {
            process.getOutputStream().close();
        }

        private boolean pump(InputStream from, OutputStream to) throws IOException {
            byte[] buffer = new byte[4096];
            long sent = 0;
            for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
                to.write(buffer, 0, count);
                to.flush();
                sent += count;
                if (sent > breakAfterBytes.get()) {
                    breakAfterBytes.set(Long.MAX_VALUE);
                    dropConnections();
                    throw new IOException("the line is cut");
                }
            }
            return true;
        }
    }
}
