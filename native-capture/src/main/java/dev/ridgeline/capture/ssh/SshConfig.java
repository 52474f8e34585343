package dev.ridgeline.capture.ssh;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.capture.machine.CaptureException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.sshd.client.config.hosts.HostConfigEntry;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.util.net.SshdSocketAddress;
import org.jspecify.annotations.Nullable;

/** OpenSSH's client configuration, in the library's terms. The library's own reader knows neither Include nor Match. */
final class SshConfig {
    private static final Pattern ADDRESS =
            Pattern.compile("(?:ssh://)?(?:(.+)@)?(?:\\[([^]]+)]|([^:@\\s]+))(?::(\\d{1,5}))?");
    private static final String WINDOWS_AGENT = "\\\\.\\pipe\\openssh-ssh-agent";

    /** The library hands each entry back when it connects. */
    private static final class Entry extends HostConfigEntry {
        final SshEndpoint server;

        Entry(String typed, SshEndpoint server) {
            super(typed, server.host(), server.port(), server.user());
            this.server = server;
        }
    }

    private final Path home = Path.of(System.getProperty("user.home"));
    private final Path file;
    private final List<SshConfigFile.Line> lines;

    /** @param chosen null for the user's own, which need not exist */
    SshConfig(@Nullable Path chosen) {
        file = requireNonNullElse(chosen, home.resolve(".ssh/config"));
        lines = chosen == null && !Files.exists(file) ? List.of() : SshConfigFile.read(file, home);
    }

    HostConfigEntry entryOf(String address) {
        Matcher parts = ADDRESS.matcher(address.strip());
        int port = parts.matches() ? Integer.parseInt(requireNonNullElse(parts.group(4), "0")) : -1;
        if (port < 0 || port > 0xFFFF) {
            throw new CaptureException("ssh.bad_host", address, file);
        }
        return entryOf(parts.group(1), requireNonNullElse(parts.group(2), String.valueOf(parts.group(3))), port);
    }

    /** With OpenSSH's defaults filled in. */
    HostConfigEntry entryOf(@Nullable String user, String host, int port) {
        HostSettings settings = new HostSettings(lines, user, host, Math.max(0, port), home);
        try {
            HostConfigEntry entry = new Entry(host, endpointOf(settings));
            proxyOf(settings, "proxyjump")
                    .ifPresent(line ->
                            entry.setProxyJump(settings.expanded(line.words().get(0), line)));
            entry.setIdentitiesOnly(settings.value("identitiesonly", "no").matches("(?i)yes|true"));
            Stream<String> identities = settings.identities.isEmpty()
                    ? Stream.of("~/.ssh/id_ed25519", "~/.ssh/id_ecdsa", "~/.ssh/id_rsa")
                    : settings.identities.stream()
                            .map(line -> settings.expanded(line.words().get(0), line));
            entry.setIdentities(identities
                    .map(this::pathOf)
                    .filter(Files::isRegularFile)
                    .map(Path::toString)
                    .toList());
            return entry;
        } catch (InvalidPathException failure) {
            throw new CaptureException("ssh.config_unusable", file, host, failure);
        }
    }

    static SshEndpoint endpointOf(HostConfigEntry entry) {
        return ((Entry) entry).server;
    }

    private SshEndpoint endpointOf(HostSettings settings) {
        String alias = settings.value("hostkeyalias", "");
        String agent =
                wordsOf(settings, "identityagent", "SSH_AUTH_SOCK").findFirst().orElseThrow();
        if (agent.equals("SSH_AUTH_SOCK") || agent.startsWith("$")) {
            agent = System.getenv()
                    .getOrDefault(
                            agent.replace("$", ""),
                            System.getProperty("os.name", "").startsWith("Windows") ? WINDOWS_AGENT : "none");
        }
        return new SshEndpoint(
                settings.hostName(),
                settings.port(),
                settings.user(),
                alias.isEmpty()
                        ? new SshdSocketAddress(settings.hostName(), settings.port())
                        : new SshdSocketAddress(alias, SshConstants.DEFAULT_PORT),
                agent.equals("none") || agent.isEmpty()
                        ? null
                        : agent.startsWith("~") ? pathOf(agent).toString() : agent,
                Stream.concat(
                                wordsOf(settings, "userknownhostsfile", "~/.ssh/known_hosts"),
                                wordsOf(settings, "globalknownhostsfile", "/etc/ssh/ssh_known_hosts"))
                        .map(this::pathOf)
                        .toList(),
                settings.value("stricthostkeychecking", "ask").toLowerCase(Locale.ROOT),
                proxyOf(settings, "proxycommand")
                        .map(line -> new SshEndpoint.Proxy(settings.command(line.text(), line), line))
                        .orElse(null));
    }

    private static Optional<SshConfigFile.Line> proxyOf(HostSettings settings, String key) {
        return settings.line("proxy")
                .filter(line -> line.key().equals(key) && !line.words().get(0).equalsIgnoreCase("none"));
    }

    private static Stream<String> wordsOf(HostSettings settings, String key, String fallback) {
        return settings.line(key)
                .map(line -> line.words().stream().map(word -> settings.expanded(word, line)))
                .orElse(Stream.of(fallback));
    }

    private Path pathOf(String text) {
        return SshConfigFile.pathOf(text, home);
    }
}
