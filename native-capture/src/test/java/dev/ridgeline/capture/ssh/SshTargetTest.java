package dev.ridgeline.capture.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ridgeline.capture.doubles.FakeCann;
import dev.ridgeline.capture.doubles.LoopbackSsh;
import dev.ridgeline.capture.machine.LocalTarget;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.machine.TargetShell;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.kex.BuiltinDHFactories;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.ServerBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class SshTargetTest {
    @TempDir
    Path folder;

    private LoopbackSsh ssh;
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private boolean trusting;
    private String secret;

    private final LoginPrompts person = new LoginPrompts() {
        @Override
        public boolean trusts(String host, String fingerprint) {
            asked.add(fingerprint);
            return trusting;
        }

        @Override
        public Optional<String> secret(Message question) {
            asked.add(question.english());
            return Optional.ofNullable(secret);
        }
    };

    @BeforeEach
    void startServer() throws Exception {
        ssh = new LoopbackSsh(folder);
    }

    @AfterEach
    void stopServer() throws IOException {
        ssh.close();
    }

    @Test
    void anEd25519KeyLogsInAndALoginScriptsTalkIsNoPartOfTheAnswer() {
        assertThat(echo("npu")).isEqualTo("it's $HOME\n");
        assertThat(asked).isEmpty();
    }

    @Test
    void thePostQuantumKeyExchangeOfOpenSsh9Works() {
        ssh.server.setKeyExchangeFactories(
                List.of(ServerBuilder.DH2KEX.apply(BuiltinDHFactories.sntrup761x25519_openssh)));
        assertThat(echo("npu")).isEqualTo("it's $HOME\n");
    }

    @Test
    void anUnknownHostIsAskedAboutOnceAndAChangedOneRefused() throws Exception {
        Files.writeString(ssh.knownHosts, "# no line end");
        assertThatThrownBy(() -> echo("npu")).hasMessageContaining("was not accepted");
        assertThat(ssh.commands).isEmpty();

        trusting = true;
        echo("npu");
        echo("npu");
        assertThat(asked)
                .hasSize(2)
                .allMatch(question -> question.endsWith(KeyUtils.getFingerPrint(ssh.hostKey.getPublic())));

        ssh.server.setKeyPairProvider(KeyPairProvider.wrap(KeyUtils.generateKeyPair(KeyPairProvider.SSH_ED25519, 256)));
        assertThatThrownBy(() -> echo("npu"))
                .hasMessageContaining("has changed")
                .hasMessageContaining("known_hosts");
        assertThat(asked).hasSize(2);
    }

    @Test
    void theKnownOneOfAServersKeysIsAskedForAndARevokedOneRefused() throws Exception {
        KeyPair other = KeyUtils.generateKeyPair(KeyPairProvider.SSH_ED25519, 256);
        ssh.server.setKeyPairProvider(KeyPairProvider.wrap(ssh.hostKey, other));
        String entry =
                "[127.0.0.1]:%d %s\n".formatted(ssh.server.getPort(), PublicKeyEntry.toString(other.getPublic()));
        Files.writeString(ssh.knownHosts, "nonsense\n" + entry);
        assertThat(echo("npu")).isNotEmpty();

        Files.writeString(ssh.knownHosts, entry + "@revoked " + entry);
        assertThatThrownBy(() -> echo("npu")).hasMessageContaining("is revoked");
    }

    @Test
    void aPasswordIsAskedForAndAppearsNowhere() throws IOException {
        assertThatThrownBy(() -> echo("guest@npu"))
                .hasMessageContaining("guest@127.0.0.1")
                .hasMessageContaining("refused the login");
        assertThat(asked).hasSize(1);
        secret = "wrong horse";
        assertThatThrownBy(() -> echo("guest@npu")).message().doesNotContain("horse");
        secret = LoopbackSsh.PASSWORD;
        assertThat(echo("guest@npu")).isNotEmpty();
    }

    @Test
    void aLockedKeyAsksForItsPassphrase() throws Exception {
        run("chmod 600 id_ed25519; ssh-keygen -q -p -a 1 -N sesame -f id_ed25519");
        secret = "sesame";

        assertThat(echo("npu")).isNotEmpty();
        assertThat(asked).singleElement().asString().startsWith("Passphrase of");
    }

    @Test
    void openSshsAgentSigns() throws Exception {
        Path socket = folder.resolve("agent");
        Process agent = new ProcessBuilder("ssh-agent", "-D", "-a", socket.toString()).start();
        try {
            FakeCann.await("the agent listens", () -> Files.exists(socket));
            run("chmod 600 id_ed25519; SSH_AUTH_SOCK=agent ssh-add -q id_ed25519 && rm id_ed25519");
            Files.writeString(
                    ssh.config, Files.readString(ssh.config).replace("IdentityAgent none", "IdentityAgent " + socket));

            assertThat(echo("npu")).isNotEmpty();
            assertThat(asked).isEmpty();
        } finally {
            agent.destroy();
        }
    }

    @Test
    void aJumpHostOfAnIncludedFileIsPassedThroughAndEachKeyIsChecked() throws Exception {
        try (LoopbackSsh gate = new LoopbackSsh(folder.resolve("gate"))) {
            Files.writeString(gate.config, Files.readString(gate.config).replace("npu npu2", "gate"));
            Files.writeString(
                    ssh.config,
                    "Include %s/gate/conf*\nMatch exec false\n User nobody\nHost n*\n ProxyJump=gate\n%s"
                            .formatted(folder, Files.readString(ssh.config)));

            assertThat(echo("npu")).isNotEmpty();
            assertThat(gate.commands).isEmpty();

            Files.delete(gate.knownHosts);
            assertThatThrownBy(() -> echo("npu"))
                    .hasMessageContaining(":" + gate.server.getPort())
                    .hasMessageContaining("was not accepted");
        }
    }

    @Test
    void aProxyCommandOfAMatchLeadsToAHostThatHasNoAddressHere() throws Exception {
        try (LoopbackSsh gate = new LoopbackSsh(folder.resolve("gate"))) {
            run("chmod 600 gate/id_ed25519");
            Files.writeString(
                    ssh.knownHosts,
                    "[npu.invalid]:%d %s\n"
                            .formatted(ssh.server.getPort(), PublicKeyEntry.toString(ssh.hostKey.getPublic())));
            Files.writeString(
                    ssh.config,
                    "Match originalhost npu exec \"test %%n = npu\"\n HostName npu.invalid\n ProxyCommand ssh -F %s -W 127.0.0.1:%%p npu\n%s"
                            .formatted(gate.config, Files.readString(ssh.config)));

            assertThat(echo("npu")).isEqualTo("it's $HOME\n");
            assertThat(gate.commands).isEmpty();
            FakeCann.await(
                    "the proxy has ended",
                    () -> ProcessHandle.current()
                            .descendants()
                            .noneMatch(child ->
                                    child.info().commandLine().orElse("").contains(gate.config.toString())));
        }
    }

    @Test
    void whatCannotBeHonouredOrReachedIsNamed() throws IOException {
        Files.writeString(
                ssh.config, "Host npu2\n ProxyCommand echo no route to %h >&2\n" + Files.readString(ssh.config));
        assertThatThrownBy(() -> echo("npu2"))
                .hasMessageContainingAll("ProxyCommand", "line 2", "no route to 127.0.0.1");
        assertThatThrownBy(() -> echo("npu:port")).hasMessageContaining("is not a host");
        ssh.close();
        assertThatThrownBy(() -> echo("npu")).hasMessageContaining("cannot be reached");
    }

    private void run(String script) {
        new TargetShell(new LocalTarget(), List.of())
                .require(Message.verbatim("prepare"), ShellQuoting.script("cd %s; ", folder) + script);
    }

    private String echo(String host) {
        try (SshTarget target = new SshTarget(host, ssh.config, person)) {
            return new TargetShell(target, List.of())
                    .run(ShellQuoting.script("echo %s", "it's $HOME"))
                    .text();
        }
    }
}
