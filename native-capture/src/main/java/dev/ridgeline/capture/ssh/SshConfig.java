package dev.ridgeline.capture.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.capture.machine.CaptureException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.sshd.client.config.hosts.HostConfigEntry;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.common.SshConstants;
import org.jspecify.annotations.Nullable;

/** OpenSSH's client configuration. */
final class SshConfig {
    private static final Pattern ADDRESS =
            Pattern.compile("(?:ssh://)?(?:(.+)@)?(?:\\[([^]]+)]|([^:@\\s]+))(?::(\\d{1,5}))?");
    private static final Pattern LINE = Pattern.compile("\\s*(\\w+)[\\s=]+(.*?)\\s*");
    private static final int DEEPEST = 16;

    private final Path home = Path.of(System.getProperty("user.home"));
    private final Path file;
    private final HostConfigEntryResolver resolver;

    /** @param chosen null for the user's own, which need not exist */
    SshConfig(@Nullable Path chosen) {
        file = requireNonNullElse(chosen, home.resolve(".ssh/config"));
        try {
            String text = chosen == null && !Files.exists(file) ? "" : "Host *\n" + flattened(file, "Host *", 0);
            resolver = HostConfigEntry.toHostConfigEntryResolver(
                    HostConfigEntry.readHostConfigEntries(new StringReader(text), true));
        } catch (IOException | RuntimeException failure) {
            throw new CaptureException(
                    "%s cannot be read (%s). Correct it, or name another with --ssh-config.".formatted(file, failure),
                    failure);
        }
    }

    /** The jump hosts, and then the host itself. */
    List<Endpoint> routeTo(String address) {
        return routeTo(address, 0);
    }

    private List<Endpoint> routeTo(String address, int depth) {
        HostConfigEntry entry = entryOf(address);
        if (depth > DEEPEST) {
            throw new CaptureException(
                    "%s: the jump hosts of %s go round in a circle. Give the first one ProxyJump none."
                            .formatted(file, address));
        }
        List<Endpoint> route = new ArrayList<>();
        for (String jump : jumpsOf(entry, address)) {
            // Only the first jump host is reached by a route of its own.
            route.addAll(route.isEmpty() ? routeTo(jump, depth + 1) : List.of(endpointOf(entryOf(jump))));
        }
        route.add(endpointOf(entry));
        return route;
    }

    private List<String> jumpsOf(HostConfigEntry entry, String address) {
        String jumps = requireNonNullElse(entry.getProxyJump(), "");
        if (jumps.isEmpty() && !entry.getProperty("ProxyCommand", "none").equals("none")) {
            throw new CaptureException(
                    "%s gives %s a ProxyCommand, which Ridgeline does not run. Use ProxyJump, or forward a port with ssh -L."
                            .formatted(file, address));
        }
        return jumps.isEmpty() || jumps.equals("none") ? List.of() : List.of(jumps.split(","));
    }

    private HostConfigEntry entryOf(String address) {
        Matcher parts = ADDRESS.matcher(address.strip());
        int port = parts.matches() ? Integer.parseInt(requireNonNullElse(parts.group(4), "0")) : -1;
        if (port < 0 || port > 0xFFFF) {
            throw new CaptureException(
                    "'%s' is no host. Write [user@]host[:port], or a Host of %s.".formatted(address, file));
        }
        String host = requireNonNullElse(parts.group(2), String.valueOf(parts.group(3)));
        try {
            return requireNonNullElse(
                    resolver.resolveEffectiveHost(host, port, null, parts.group(1), null, null),
                    new HostConfigEntry(host, host, port, parts.group(1)));
        } catch (IOException | RuntimeException failure) {
            throw new CaptureException(
                    "%s cannot be applied to %s (%s). Correct it.".formatted(file, host, failure.getMessage()),
                    failure);
        }
    }

    private Endpoint endpointOf(HostConfigEntry entry) {
        String host = entry.getHostName().replace("%h", entry.getHost());
        int port = entry.getPort() > 0 ? entry.getPort() : SshConstants.DEFAULT_PORT;
        String user = requireNonNullElse(entry.getUsername(), System.getProperty("user.name"));
        String agent = entry.getProperty("IdentityAgent", "SSH_AUTH_SOCK");
        agent = agent.endsWith("SSH_AUTH_SOCK") ? System.getenv().getOrDefault("SSH_AUTH_SOCK", "none") : agent;
        Collection<String> identities = entry.getIdentities().isEmpty()
                ? List.of("~/.ssh/id_ed25519", "~/.ssh/id_ecdsa", "~/.ssh/id_rsa")
                : entry.getIdentities();
        return new Endpoint(
                host,
                port,
                user,
                entry.getProperty(
                        "HostKeyAlias", port == SshConstants.DEFAULT_PORT ? host : "[%s]:%d".formatted(host, port)),
                identities.stream()
                        .map(this::pathOf)
                        .filter(Files::isRegularFile)
                        .toList(),
                agent.equals("none") || agent.isEmpty() ? null : pathOf(agent),
                Stream.of(
                                entry.getProperty("UserKnownHostsFile", "~/.ssh/known_hosts"),
                                entry.getProperty("GlobalKnownHostsFile", "/etc/ssh/ssh_known_hosts"))
                        .flatMap(files -> Arrays.stream(files.split("[\\s,]+")))
                        .map(this::pathOf)
                        .toList(),
                entry.getProperty("StrictHostKeyChecking", "ask").toLowerCase(Locale.ROOT));
    }

    private Path pathOf(String text) {
        String plain = text.replace("\"", "");
        return plain.startsWith("~/") ? home.resolve(plain.substring(2)) : Path.of(plain);
    }

    /** The library reads neither Include nor Match, so files are pasted in and Match blocks left out. */
    private String flattened(Path source, String enclosing, int depth) throws IOException {
        StringBuilder text = new StringBuilder();
        String block = enclosing;
        for (String line : new String(Files.readAllBytes(source), UTF_8).lines().toList()) {
            Matcher setting = LINE.matcher(line);
            String key = setting.matches() ? setting.group(1).toLowerCase(Locale.ROOT) : "";
            if (key.equals("host") || key.equals("match")) {
                block = key.equals("host")
                        ? "Host " + setting.group(2)
                        : setting.group(2).equalsIgnoreCase("all") ? "Host *" : "";
                text.append(block).append('\n');
            } else if (key.equals("include") && !block.isEmpty() && depth < DEEPEST) {
                for (Path included : filesOf(setting.group(2))) {
                    text.append(flattened(included, block, depth + 1))
                            .append(block)
                            .append('\n');
                }
            } else if (!key.isEmpty() && !block.isEmpty()) {
                text.append(setting.group(1))
                        .append(' ')
                        .append(setting.group(2))
                        .append('\n');
            }
        }
        return text.toString();
    }

    private List<Path> filesOf(String patterns) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String pattern : patterns.split("\\s+", -1)) {
            int slash = pattern.lastIndexOf('/') + 1;
            Path folder = home.resolve(".ssh").resolve(pathOf(pattern.substring(0, slash)));
            if (Files.isDirectory(folder)) {
                try (DirectoryStream<Path> found = Files.newDirectoryStream(
                        folder, pattern.substring(slash).replace("\"", ""))) {
                    StreamSupport.stream(found.spliterator(), false)
                            .filter(Files::isRegularFile)
                            .sorted()
                            .forEach(files::add);
                }
            }
        }
        return files;
    }
}
