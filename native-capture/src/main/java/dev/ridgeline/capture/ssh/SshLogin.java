package dev.ridgeline.capture.ssh;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.text.Message;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.auth.keyboard.UserInteraction;
import org.apache.sshd.client.config.hosts.HostConfigEntry;
import org.apache.sshd.client.future.ConnectFuture;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.AttributeRepository;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.session.SessionListener;
import org.apache.sshd.core.CoreModuleProperties;
import org.jspecify.annotations.Nullable;

/** Logs in to a host, through its jump hosts: with the agent's keys, then key files, then whatever it asks of a person. */
final class SshLogin implements Closeable, UserInteraction {
    private static final Duration CONNECTING = Duration.ofSeconds(20);
    private static final Duration ANSWERING = Duration.ofMinutes(5);
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);
    private static final int MISSED_HEARTBEATS = 5;

    /** The server that is being connected to. MINA connects to one after another. */
    private record Hop(
            SshEndpoint server,
            HostKeyVerifier hostKeys,
            @Nullable ConfigCommand proxy) {}

    private final SshConfig config;
    private final LoginPrompts prompts;
    private final SshClient client =
            ClientBuilder.builder().factory(HopClient::new).build();
    private final List<ConfigCommand> proxies = new CopyOnWriteArrayList<>();
    private volatile @Nullable Hop hop;
    private volatile boolean reached;
    private volatile boolean declined;

    SshLogin(SshConfig config, LoginPrompts prompts) {
        this.config = config;
        this.prompts = prompts;
        client.setHostConfigEntryResolver(
                (host, port, local, user, jumps, context) -> config.entryOf(user, host, port));
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        client.setFilePasswordProvider((session, file, attempt) ->
                prompts.secret(Message.of("ssh.passphrase", file.getName())).orElse(null));
        client.setUserInteraction(this);
        client.addSessionListener(new SessionListener() {
            @Override
            public void sessionCreated(Session session) {
                HostKeyVerifier hostKeys = requireNonNull(hop).hostKeys;
                ((ClientSession) session).setServerKeyVerifier((current, address, key) -> {
                    reached = true;
                    return hostKeys.verifyServerKey(current, address, key);
                });
                session.setSignatureFactories(client.getSignatureFactories().stream()
                        .filter(factory -> !factory.getName().contains("-cert-"))
                        .sorted(Comparator.comparing(factory -> !hostKeys.knowsType(factory.getName())))
                        .toList());
            }
        });
        CoreModuleProperties.NIO_WORKERS.set(client, 2);
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        CoreModuleProperties.IO_CONNECT_TIMEOUT.set(client, CONNECTING);
        CoreModuleProperties.AUTH_TIMEOUT.set(client, ANSWERING);
        CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, HEARTBEAT);
        CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, MISSED_HEARTBEATS);
    }

    ClientSession open(String address) {
        client.start();
        while (true) {
            HostConfigEntry host = config.entryOf(address);
            try {
                ClientSession session = client.connect(host).verify(ANSWERING).getSession();
                session.auth().verify(ANSWERING);
                return session;
            } catch (CaptureException worded) {
                throw worded;
            } catch (IOException | RuntimeException failure) {
                Hop last = hop;
                // The question is asked between two connections, so that the server does not time out.
                if (last == null || !last.hostKeys.learnRefusedKey(prompts)) {
                    throw failed(
                            last == null ? SshConfig.endpointOf(host) : last.server,
                            last == null ? null : last.proxy,
                            failure);
                }
            }
        }
    }

    @Override
    public void close() {
        client.stop();
        proxies.forEach(ConfigCommand::close);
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
                .map(question ->
                        ask(Message.of("ssh.asks", requireNonNull(hop).server.title(), question.strip())))
                .toArray(String[]::new);
        return declined ? null : answers;
    }

    @Override
    public @Nullable String resolveAuthPasswordAttempt(ClientSession session) {
        return ask(Message.of("ssh.password", requireNonNull(hop).server.title()));
    }

    @Override
    public @Nullable String getUpdatedPassword(ClientSession session, String prompt, String language) {
        return null;
    }

    private @Nullable String ask(Message question) {
        String answer = declined ? null : prompts.secret(question).orElse(null);
        declined = answer == null;
        return answer;
    }

    private RuntimeException failed(SshEndpoint server, @Nullable ConfigCommand proxy, Exception failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (failure instanceof InterruptedIOException || cause instanceof InterruptedException) {
            return new CancellationException();
        }
        Message reason =
                cause instanceof UnresolvedAddressException ? Message.of("ssh.unknown_name") : Message.reason(cause);
        if (proxy != null && !reached) {
            SshConfigFile.Line line = requireNonNull(server.proxy()).line();
            String said = proxy.errors();
            return new CaptureException(
                    "ssh.proxy_failed", server.title(), line.file(), line.number(), said.isEmpty() ? reason : said);
        }
        return new CaptureException(reached ? "ssh.refused" : "ssh.unreachable", server.title(), reason, failure);
    }

    /** Notes which server each connection is for, since each has its own known_hosts files and agent. */
    private final class HopClient extends SshClient {
        @Override
        protected ConnectFuture doConnect(
                String user,
                SocketAddress address,
                AttributeRepository context,
                SocketAddress local,
                KeyIdentityProvider keys,
                HostConfigEntry entry)
                throws IOException {
            SshEndpoint server = SshConfig.endpointOf(entry);
            // Behind a jump host the address is a forwarded port, and that is then the only way there.
            boolean isFirst = address instanceof InetSocketAddress direct && direct.getPort() == server.port();
            ConfigCommand proxy = isFirst && server.proxy() != null
                    ? new ConfigCommand(server.proxy().command())
                    : null;
            Optional.ofNullable(proxy).ifPresent(proxies::add);
            hop = new Hop(server, new HostKeyVerifier(server), proxy);
            reached = false;
            setAgentFactory(Optional.ofNullable(server.agent())
                    .flatMap(SshAgentClient::at)
                    .orElse(null));
            return super.doConnect(user, proxy == null ? address : proxy.address(), context, local, keys, entry);
        }
    }
}
