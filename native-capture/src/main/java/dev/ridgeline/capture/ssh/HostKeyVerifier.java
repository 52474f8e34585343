package dev.ridgeline.capture.ssh;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.client.keyverifier.KnownHostsServerKeyVerifier;
import org.apache.sshd.client.keyverifier.RejectAllServerKeyVerifier;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.util.net.SshdSocketAddress;
import org.jspecify.annotations.Nullable;

/** MINA's verifier for one server, over all its known_hosts files. It refuses at once, and explains or asks later. */
final class HostKeyVerifier extends KnownHostsServerKeyVerifier {
    private record Refused(ClientSession session, SocketAddress address, PublicKey key) {}

    private final SshEndpoint server;
    private final List<HostEntryPair> entries = new ArrayList<>();
    private volatile @Nullable Refused refused;
    private volatile @Nullable Message conflict;

    HostKeyVerifier(SshEndpoint server) {
        super(RejectAllServerKeyVerifier.INSTANCE, server.knownHosts().get(0));
        this.server = server;
        for (Path file :
                server.knownHosts().stream().filter(Files::isRegularFile).toList()) {
            try {
                entries.addAll(reloadKnownHosts(null, file));
            } catch (IOException | GeneralSecurityException failure) {
                throw new CaptureException("ssh.known_hosts_unreadable", file, failure);
            }
        }
    }

    /** A server has several keys, and must be asked for the one that is known. */
    boolean knowsType(String algorithm) {
        return findKnownHostEntries(null, null, entries).stream()
                .anyMatch(entry -> entry.getHostEntry().getMarker() == null
                        && KeyUtils.getKeyType(entry.getServerKey()).equals(KeyUtils.getCanonicalKeyType(algorithm)));
    }

    @Override
    public boolean verifyServerKey(ClientSession session, SocketAddress address, PublicKey key) {
        refused = acceptKnownHostEntries(session, address, key, entries) ? null : new Refused(session, address, key);
        return refused == null;
    }

    /**
     * Returns false if no key was refused, and true if the refused key is now known.
     *
     * @throws CaptureException unless the host is new and the person trusts it
     */
    boolean learnRefusedKey(LoginPrompts prompts) {
        Refused offer = refused;
        if (offer == null) {
            return false;
        }
        String fingerprint = KeyUtils.getKeyType(offer.key) + " " + KeyUtils.getFingerPrint(offer.key);
        if (conflict != null) {
            throw new CaptureException(
                    "ssh.key_conflict",
                    server.keyName(),
                    conflict,
                    fingerprint,
                    server.knownHosts().stream().filter(Files::isRegularFile).toList());
        }
        boolean trusted = switch (server.checking()) {
            case "accept-new", "no", "off" -> true;
            case "yes" -> false;
            default -> prompts.trusts(server.keyName(), fingerprint);
        };
        Path file = getPath().toAbsolutePath();
        if (!trusted) {
            throw new CaptureException("ssh.key_not_accepted", server.keyName(), fingerprint, file);
        }
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            updateKnownHostsFile(offer.session, offer.address, offer.key, file, entries);
            return true;
        } catch (Exception failure) {
            throw new CaptureException("ssh.key_not_saved", file, failure);
        }
    }

    @Override
    public boolean acceptModifiedServerKey(
            ClientSession session, SocketAddress address, KnownHostEntry entry, PublicKey expected, PublicKey actual) {
        conflict = Message.of("ssh.key_changed");
        return false;
    }

    @Override
    protected void handleRevokedKey(ClientSession session, SocketAddress address, PublicKey key) {
        conflict = Message.of("ssh.key_revoked");
    }

    /** The name alone, as with OpenSSH, and never a local port that leads there. */
    @Override
    protected Collection<SshdSocketAddress> resolveHostNetworkIdentities(
            @Nullable ClientSession session, @Nullable SocketAddress address) {
        return List.of(server.keyAddress());
    }
}
