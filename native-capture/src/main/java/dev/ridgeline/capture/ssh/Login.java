package dev.ridgeline.capture.ssh;

import dev.ridgeline.capture.machine.CaptureException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.UnresolvedAddressException;
import java.security.PublicKey;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.auth.keyboard.UserInteraction;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.keyprovider.FileKeyPairProvider;
import org.apache.sshd.core.CoreModuleProperties;
import org.jspecify.annotations.Nullable;

/** Logs in to one server: the agent's keys, then key files, then whatever it asks of a person. */
final class Login implements UserInteraction {
    private static final Duration CONNECTING = Duration.ofSeconds(20);
    private static final Duration ANSWERING = Duration.ofMinutes(5);
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);
    private static final int MISSED_HEARTBEATS = 5;

    private final Endpoint server;
    private final Prompts prompts;
    private final KnownHosts knownHosts;
    private volatile @Nullable PublicKey refused;
    private volatile boolean declined;

    Login(Endpoint server, Prompts prompts) {
        this.server = server;
        this.prompts = prompts;
        this.knownHosts = new KnownHosts(server);
    }

    /**
     * @param via where the server is reached, which for one behind a jump host is a port here
     * @param opened gains what must be closed afterwards
     */
    ClientSession open(InetSocketAddress via, Deque<Closeable> opened) {
        SshClient client = newClient();
        opened.push(client);
        client.start();
        while (true) {
            ClientSession session;
            try {
                session = client.connect(server.user(), via.getHostString(), via.getPort())
                        .verify(CONNECTING)
                        .getSession();
            } catch (IOException | RuntimeException failure) {
                throw failed("cannot be reached", "Check the name, the port and the network.", failure);
            }
            try {
                session.auth().verify(ANSWERING);
                opened.push(session);
                return session;
            } catch (IOException | IllegalStateException failure) {
                session.close(true);
                PublicKey key = refused;
                if (key == null) {
                    throw failed(
                            "did not let us in",
                            "Check that ssh gets in with the same key or agent; a password can be asked for only in a terminal or the window.",
                            failure);
                }
                // The question is put between two connections, so that the server does not tire of waiting.
                knownHosts.learn(key, prompts);
                refused = null;
            }
        }
    }

    @Override
    public boolean isInteractionAllowed(ClientSession session) {
        return !declined;
    }

    @Override
    public String @Nullable [] interactive(
            ClientSession session,
            String name,
            String instruction,
            String language,
            String[] questions,
            boolean[] echo) {
        String[] answers = Arrays.stream(questions)
                .map(question -> ask(server.title() + " asks: " + question.strip()))
                .toArray(String[]::new);
        return declined ? null : answers;
    }

    @Override
    public @Nullable String resolveAuthPasswordAttempt(ClientSession session) {
        return ask("Password of " + server.title() + ":");
    }

    @Override
    public @Nullable String getUpdatedPassword(ClientSession session, String prompt, String language) {
        return null;
    }

    private @Nullable String ask(String question) {
        String answer = declined ? null : prompts.secret(question).orElse(null);
        declined = answer == null;
        return answer;
    }

    private SshClient newClient() {
        SshClient client = SshClient.setUpDefaultClient();
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setServerKeyVerifier((session, address, key) -> {
            refused = knownHosts.accepts(key) ? null : key;
            return refused == null;
        });
        client.setSignatureFactories(client.getSignatureFactories().stream()
                .filter(factory -> !factory.getName().contains("-cert-"))
                .sorted(Comparator.comparing(factory -> !knownHosts.knowsType(factory.getName())))
                .toList());
        FileKeyPairProvider keys = new FileKeyPairProvider(server.identities());
        keys.setPasswordFinder((session, file, attempt) ->
                prompts.secret("Passphrase of " + file.getName() + ":").orElse(null));
        client.setKeyIdentityProvider(keys);
        Optional.ofNullable(server.agent()).flatMap(Agent::at).ifPresent(client::setAgentFactory);
        client.setUserInteraction(this);
        CoreModuleProperties.NIO_WORKERS.set(client, 2);
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        CoreModuleProperties.AUTH_TIMEOUT.set(client, ANSWERING);
        CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, HEARTBEAT);
        CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, MISSED_HEARTBEATS);
        return client;
    }

    private RuntimeException failed(String how, String remedy, Exception failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (failure instanceof InterruptedIOException || cause instanceof InterruptedException) {
            return new CancellationException();
        }
        String reason = cause instanceof UnresolvedAddressException
                ? "its name is not known"
                : String.valueOf(cause.getMessage());
        return new CaptureException("%s %s (%s). %s".formatted(server.title(), how, reason, remedy), failure);
    }
}
