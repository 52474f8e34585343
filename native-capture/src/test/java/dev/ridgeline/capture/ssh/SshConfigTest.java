package dev.ridgeline.capture.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.sshd.client.config.hosts.HostConfigEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SshConfigTest {
    @Test
    void theFirstValueCountsAndQuotesOnlyKeepSpaces(@TempDir Path folder) throws IOException {
        Path key = Files.createFile(folder.resolve("my key"));
        Path other = Files.createFile(folder.resolve("other"));
        SshConfig config = new SshConfig(Files.writeString(folder.resolve("config"), """
                Host npu
                  StrictHostKeyChecking yes
                  stricthostkeychecking no
                  User "trainer"
                  IdentityFile "%s"
                  IdentityFile %s
                """.formatted(key, other)));
        HostConfigEntry entry = config.entryOf("npu");

        assertThat(SshConfig.endpointOf(entry).checking()).isEqualTo("yes");
        assertThat(entry.getUsername()).isEqualTo("trainer");
        assertThat(entry.getIdentities()).containsExactly(key.toString(), other.toString());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void randomConfigurationsMeanWhatOpenSshSaysTheyDo(@TempDir Path folder) throws Exception {
        List<String> heads = List.of(
                "Host npu",
                "Host n* !npu2",
                "Host *",
                "Host ?ate npu2 # npu",
                "Host npu.lab",
                "Match all",
                "Match host *.lab,npu2",
                "Match originalhost npu",
                "Match !host npu user ann",
                "Match user b*,!bob",
                "Match exec \"test %h = npu.lab\"",
                "Match host npu* !exec false",
                "Match final host *.lab",
                "Match localuser nobody-here");
        List<String> settings = List.of(
                "HostName %h.lab",
                "HostName=other",
                "User ann",
                "user \"bob\"",
                "Port 2201",
                "port = 2202",
                "ProxyJump gate:23",
                "ProxyCommand nc 'a b' 22",
                "ProxyCommand none",
                "HostKeyAlias alias",
                "Include " + folder.resolve("more"));
        Random random = new Random(26);
        for (int round = 0; round < 120; round++) {
            for (String name : List.of("more", "config")) {
                Files.write(
                        folder.resolve(name),
                        IntStream.range(0, 9)
                                .mapToObj(line -> random.nextInt(3) == 0
                                        ? heads.get(random.nextInt(heads.size()))
                                        : settings.get(random.nextInt(settings.size() - (name.equals("more") ? 1 : 0))))
                                .toList());
            }
            String host = List.of("npu", "npu2", "bill@npu").get(round % 3);
            Process ssh = new ProcessBuilder(
                            "ssh", "-G", "-F", folder.resolve("config").toString(), host)
                    .start();
            Map<String, String> theirs = ssh.inputReader()
                    .lines()
                    .map(line -> line.split(" ", 2))
                    .filter(words -> words.length == 2)
                    .collect(Collectors.toMap(words -> words[0], words -> words[1], (first, later) -> first));
            HostConfigEntry entry = new SshConfig(folder.resolve("config")).entryOf(host);
            SshEndpoint ours = SshConfig.endpointOf(entry);

            assertThat(Arrays.asList(
                            ours.host(),
                            ours.user(),
                            "" + ours.port(),
                            entry.getProxyJump(),
                            ours.proxy() == null ? null : ours.proxy().command(),
                            ours.keyAddress().getHostName()))
                    .as(host + "\n" + Files.readString(folder.resolve("config")) + "---\n"
                            + Files.readString(folder.resolve("more")))
                    .containsExactly(
                            theirs.get("hostname"),
                            theirs.get("user"),
                            theirs.get("port"),
                            theirs.get("proxyjump"),
                            theirs.get("proxycommand"),
                            theirs.getOrDefault("hostkeyalias", theirs.get("hostname")));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Match host npu localnetwork 10.0.0.0/8,npu,Match localnetwork",
        "ProxyCommand connect %C,npu,%C",
        "Port ssh,npu,Port ssh",
        "ProxyCommand nc %h %p,npu;true,npu;true"
    })
    void aLineThatCannotBeFollowedIsNamedWhereItApplies(String line, String host, String named, @TempDir Path folder)
            throws IOException {
        Path file = Files.writeString(folder.resolve("config"), "Host npu*\n" + line + "\n");

        assertThatThrownBy(() -> new SshConfig(file).entryOf(host)).hasMessageContainingAll(file + ", line 2", named);
        assertThat(new SshConfig(file).entryOf("other").getHostName()).isEqualTo("other");
    }
}
