package dev.ridgeline.capture.ssh;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the configuration says about one host, by the rules of ssh_config(5): the first value that applies counts. */
final class HostSettings {
    private static final Pattern TOKEN = Pattern.compile("%(.)|\\$\\{(\\w+)}");
    private static final Set<String> WITHOUT_ARGUMENT = Set.of("all", "canonical", "final");
    private static final String LOCAL_USER = System.getProperty("user.name");

    final List<SshConfigFile.Line> identities = new ArrayList<>();
    private final Map<String, SshConfigFile.Line> lines = new HashMap<>();
    private final String typedHost;
    private final @Nullable String typedUser;
    private final int typedPort;
    private final Path home;
    private boolean wantsFinalPass;

    /** Null until the final pass, in which the name can no longer change. */
    private @Nullable String finalName;

    /** @param port 0 if none was typed */
    HostSettings(List<SshConfigFile.Line> file, @Nullable String user, String host, int port, Path home) {
        this.typedHost = host;
        this.typedUser = user;
        this.typedPort = port;
        this.home = home;
        apply(file);
        if (wantsFinalPass) {
            finalName = hostName();
            apply(file);
        }
        line("canonicalizehostname")
                .filter(line -> !value("canonicalizehostname", "").matches("(?i)no|false")
                        && lines.containsKey("canonicaldomains"))
                .ifPresent(line -> {
                    throw line.cannotFollow("CanonicalizeHostname");
                });
    }

    String hostName() {
        return requireNonNullElse(
                finalName, value("hostname", typedHost).replace("%h", typedHost).replace("%%", "%"));
    }

    String user() {
        return requireNonNullElse(typedUser, value("user", LOCAL_USER));
    }

    int port() {
        String port = value("port", "22");
        if (typedPort == 0 && (!port.matches("0*[1-9]\\d{0,4}") || Integer.parseInt(port) > 0xFFFF)) {
            throw line("port").orElseThrow().cannotFollow("Port " + port);
        }
        return typedPort > 0 ? typedPort : Integer.parseInt(port);
    }

    Optional<SshConfigFile.Line> line(String key) {
        return Optional.ofNullable(lines.get(key));
    }

    String value(String key, String fallback) {
        return line(key).map(line -> line.words().get(0)).orElse(fallback);
    }

    /** Fills in its tokens and variables. */
    String expanded(String text, SshConfigFile.Line line) {
        return TOKEN.matcher(text)
                .replaceAll(token -> Matcher.quoteReplacement(Optional.ofNullable(
                                token.group(1) == null ? System.getenv(token.group(2)) : valueOfToken(token.group(1)))
                        .orElseThrow(() -> line.cannotFollow(token.group()))));
    }

    /** The shell sees to its variables. Names that were typed must not become commands. */
    String command(String text, SshConfigFile.Line line) {
        if (!(typedHost + requireNonNullElse(typedUser, "")).matches("(?U)[\\w.:@+-]+")
                || typedHost.startsWith("-")
                || user().startsWith("-")) {
            throw line.cannotFollow(typedUser == null ? typedHost : typedUser + "@" + typedHost);
        }
        return Pattern.compile("%.")
                .matcher(text)
                .replaceAll(token -> Matcher.quoteReplacement(expanded(token.group(), line)));
    }

    private @Nullable String valueOfToken(String letter) {
        return switch (letter) {
            case "%" -> "%";
            case "h" -> hostName();
            case "n" -> typedHost;
            case "p" -> Integer.toString(port());
            case "r" -> user();
            case "u" -> LOCAL_USER;
            case "d" -> home.toString();
            case "k" -> value("hostkeyalias", typedHost);
            default -> null;
        };
    }

    private void apply(List<SshConfigFile.Line> file) {
        boolean applies = true;
        for (SshConfigFile.Line line : file) {
            if (line.key().equals("host")) {
                applies = matches(requireNonNullElse(finalName, typedHost), line.words());
            } else if (line.key().equals("match")) {
                applies = meets(line);
            } else if (applies && !line.words().isEmpty()) {
                line.included().forEach(this::apply);
                keep(line);
            }
        }
    }

    private void keep(SshConfigFile.Line line) {
        if (line.key().matches("identityfile|certificatefile")) {
            if (identities.stream().noneMatch(known -> known.words().equals(line.words()))) {
                identities.add(line);
            }
        } else {
            // Each of the two ways to a host rules the other out.
            lines.putIfAbsent(line.key().matches("proxyjump|proxycommand") ? "proxy" : line.key(), line);
        }
    }

    /** A criterion that is not known here matters only if all the others are met. */
    private boolean meets(SshConfigFile.Line match) {
        boolean isMet = true;
        List<String> unknown = new ArrayList<>();
        for (Iterator<String> words = match.words().iterator(); words.hasNext(); ) {
            String[] parts = words.next().split("=", 2);
            String criterion = parts[0].replaceFirst("^!", "").toLowerCase(Locale.ROOT);
            if (parts.length == 1 && !WITHOUT_ARGUMENT.contains(criterion) && !words.hasNext()) {
                throw match.cannotFollow("Match " + criterion);
            }
            String argument = parts.length > 1 ? parts[1] : WITHOUT_ARGUMENT.contains(criterion) ? "" : words.next();
            wantsFinalPass |= criterion.equals("final");
            Optional<Boolean> holds = isMet ? holds(criterion, argument, match) : Optional.of(false);
            if (holds.isEmpty()) {
                unknown.add(criterion);
            }
            isMet &= holds.map(truth -> truth != parts[0].startsWith("!")).orElse(true);
        }
        if (isMet && !unknown.isEmpty()) {
            throw match.cannotFollow("Match " + unknown.get(0));
        }
        return isMet;
    }

    private Optional<Boolean> holds(String criterion, String argument, SshConfigFile.Line match) {
        List<String> patterns = List.of(argument.split(",", -1));
        List<String> lowerCase = List.of(argument.toLowerCase(Locale.ROOT).split(",", -1));
        return Optional.ofNullable(
                switch (criterion) {
                    case "all" -> true;
                    case "canonical", "final" -> finalName != null;
                    case "host" -> matches(hostName().toLowerCase(Locale.ROOT), lowerCase);
                    case "originalhost" -> matches(typedHost.toLowerCase(Locale.ROOT), lowerCase);
                    case "user" -> matches(user(), patterns);
                    case "localuser" -> matches(LOCAL_USER, patterns);
                    case "tagged" -> matches(value("tag", ""), patterns);
                    case "exec" -> ConfigCommand.succeeds(command(argument, match), match);
                    default -> (Boolean) null;
                });
    }

    private static boolean matches(String name, List<String> patterns) {
        Predicate<String> fits = pattern ->
                name.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"));
        return patterns.stream().anyMatch(fits)
                && patterns.stream().noneMatch(pattern -> pattern.startsWith("!") && fits.test(pattern.substring(1)));
    }
}
