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
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.sshd.client.config.hosts.HostConfigEntry;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.util.net.SshdSocketAddress;
import org.jspecify.annotations.Nullable;

/** OpenSSH's client configuration. */
final class SshConfig {
    private static final Pattern ADDRESS =
            Pattern.compile("(?:ssh://)?(?:(.+)@)?(?:\\[([^]]+)]|([^:@\\s]+))(?::(\\d{1,5}))?");
    private static final Pattern LINE = Pattern.compile("\\s*(\\w+)[\\s=]+(.*?)\\s*");
    private static final int DEEPEST = 16;
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"");
    /** Stands for a quoted space, at which the library would split a path. */
    private static final String KEPT_SPACE = "\uE000";

    private static final Set<String> REPEATABLE = Set.of("identityfile", "certificatefile");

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
            throw new CaptureException("ssh.config_unreadable", file, failure);
        }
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
        HostConfigEntry entry;
        try {
            entry = requireNonNullElse(
                    resolver.resolveEffectiveHost(host, port, null, user, null, null),
                    new HostConfigEntry(host, host, port, user));
        } catch (IOException | RuntimeException failure) {
            throw new CaptureException("ssh.config_unusable", file, host, failure);
        }
        if (entry.getProxyJump() == null
                && !entry.getProperty("ProxyCommand", "none").equals("none")) {
            throw new CaptureException("ssh.proxy_command", file, host);
        }
        entry.setProxyJump("none".equals(entry.getProxyJump()) ? null : entry.getProxyJump());
        entry.setHostName(entry.getHostName().replace("%h", entry.getHost()));
        entry.setPort(entry.getPort() > 0 ? entry.getPort() : SshConstants.DEFAULT_PORT);
        entry.setUsername(requireNonNullElse(entry.getUsername(), System.getProperty("user.name"))
                .replace(KEPT_SPACE, " "));
        Collection<String> identities = entry.getIdentities().isEmpty()
                ? List.of("~/.ssh/id_ed25519", "~/.ssh/id_ecdsa", "~/.ssh/id_rsa")
                : entry.getIdentities();
        entry.setIdentities(identities.stream()
                .map(this::pathOf)
                .filter(Files::isRegularFile)
                .map(Path::toString)
                .toList());
        return entry;
    }

    SshEndpoint endpointOf(HostConfigEntry entry) {
        String alias = entry.getProperty("HostKeyAlias");
        String agent = entry.getProperty("IdentityAgent", "SSH_AUTH_SOCK");
        agent = agent.endsWith("SSH_AUTH_SOCK") ? System.getenv().getOrDefault("SSH_AUTH_SOCK", "none") : agent;
        return new SshEndpoint(
                entry.getHostName(),
                entry.getPort(),
                entry.getUsername(),
                alias == null
                        ? new SshdSocketAddress(entry.getHostName(), entry.getPort())
                        : new SshdSocketAddress(alias, SshConstants.DEFAULT_PORT),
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
        String plain = text.replace(KEPT_SPACE, " ");
        return plain.startsWith("~/") ? home.resolve(plain.substring(2)) : Path.of(plain);
    }

    private static String unquoted(String value) {
        return QUOTED.matcher(value)
                .replaceAll(quoted -> Matcher.quoteReplacement(quoted.group(1).replace(" ", KEPT_SPACE)));
    }

    /** The library reads neither Include nor Match, so files are pasted in and Match blocks left out. */
    private String flattened(Path source, String enclosing, int depth) throws IOException {
        StringBuilder text = new StringBuilder();
        String block = enclosing;
        Set<String> keysOfBlock = new HashSet<>();
        for (String line : new String(Files.readAllBytes(source), UTF_8).lines().toList()) {
            Matcher setting = LINE.matcher(line);
            String key = setting.matches() ? setting.group(1).toLowerCase(Locale.ROOT) : "";
            if (key.equals("host") || key.equals("match")) {
                block = key.equals("host")
                        ? "Host " + unquoted(setting.group(2))
                        : setting.group(2).equalsIgnoreCase("all") ? "Host *" : "";
                keysOfBlock.clear();
                text.append(block).append('\n');
            } else if (key.equals("include") && !block.isEmpty() && depth < DEEPEST) {
                for (Path included : filesOf(unquoted(setting.group(2)))) {
                    text.append(flattened(included, block, depth + 1))
                            .append(block)
                            .append('\n');
                }
            } else if (!key.isEmpty() && !block.isEmpty() && (keysOfBlock.add(key) || REPEATABLE.contains(key))) {
                // In OpenSSH the first value counts, and in the library the last.
                text.append(setting.group(1))
                        .append(' ')
                        .append(unquoted(setting.group(2)))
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
                        folder, pattern.substring(slash).replace(KEPT_SPACE, " "))) {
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
