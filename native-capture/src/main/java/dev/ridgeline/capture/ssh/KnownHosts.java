package dev.ridgeline.capture.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ridgeline.capture.machine.CaptureException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;

/** What the known_hosts files say of one server. */
final class KnownHosts {
    private record Known(PublicKey key, boolean revoked, String place) {}

    private final Endpoint server;
    private final List<Known> known = new ArrayList<>();

    KnownHosts(Endpoint server) {
        this.server = server;
        server.knownHosts().stream().filter(Files::isRegularFile).forEach(this::read);
    }

    boolean accepts(PublicKey key) {
        List<Known> same = known.stream()
                .filter(entry -> KeyUtils.compareKeys(entry.key, key))
                .toList();
        return !same.isEmpty() && same.stream().noneMatch(Known::revoked);
    }

    /** A server has several keys, and must be asked for the one that is known. */
    boolean knowsType(String algorithm) {
        return known.stream()
                .anyMatch(entry -> !entry.revoked
                        && KeyUtils.getKeyType(entry.key).equals(KeyUtils.getCanonicalKeyType(algorithm)));
    }

    /** @throws CaptureException unless the host is new and the person trusts it */
    void learn(PublicKey key, Prompts prompts) {
        String fingerprint = KeyUtils.getKeyType(key) + " " + KeyUtils.getFingerPrint(key);
        for (Known other : known) {
            if (other.revoked == KeyUtils.compareKeys(other.key, key)) {
                throw new CaptureException(
                        ("The host key of %s %s: it offers %s (see %s). Someone may be intercepting the connection. "
                                        + "If its administrator confirms the key, remove the old one with ssh-keygen -R.")
                                .formatted(
                                        server.keyName(),
                                        other.revoked ? "is revoked" : "has changed",
                                        fingerprint,
                                        other.place));
            }
        }
        boolean trusted = switch (server.checking()) {
            case "accept-new", "no", "off" -> true;
            case "yes" -> false;
            default -> prompts.trusts(server.keyName(), fingerprint);
        };
        Path file = server.knownHosts().get(0).toAbsolutePath();
        if (!trusted) {
            throw new CaptureException(
                    "The host key of %s (%s) is not in %s, and was not accepted. Log in once with ssh, or run this in a terminal."
                            .formatted(server.keyName(), fingerprint, file));
        }
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            boolean ended =
                    !Files.isRegularFile(file) || new String(Files.readAllBytes(file), UTF_8).matches("(?s)|.*\n");
            Files.writeString(
                    file,
                    (ended ? "" : "\n") + server.keyName() + " " + PublicKeyEntry.toString(key) + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException failure) {
            throw new CaptureException(
                    "The host key cannot be added to %s (%s). Make the file writable.".formatted(file, failure),
                    failure);
        }
        known.add(new Known(key, false, file.toString()));
    }

    private void read(Path file) {
        List<String> lines;
        try {
            lines = new String(Files.readAllBytes(file), UTF_8).lines().toList();
        } catch (IOException failure) {
            throw new CaptureException(
                    "%s cannot be read (%s), so no host key can be checked.".formatted(file, failure), failure);
        }
        boolean aliased = !server.keyName().startsWith("[");
        for (int index = 0; index < lines.size(); index++) {
            try {
                KnownHostEntry entry = KnownHostEntry.parseKnownHostEntry(lines.get(index));
                if (entry != null
                        && !"cert-authority".equals(entry.getMarker())
                        && entry.isHostMatch(
                                aliased ? server.keyName() : server.host(),
                                aliased ? SshConstants.DEFAULT_PORT : server.port())) {
                    known.add(new Known(
                            entry.getKeyEntry().resolvePublicKey(null, PublicKeyEntryResolver.FAILING),
                            "revoked".equals(entry.getMarker()),
                            file + ", line " + (index + 1)));
                }
            } catch (IOException | GeneralSecurityException | RuntimeException unreadable) {
                // OpenSSH passes over such a line too.
            }
        }
    }
}
