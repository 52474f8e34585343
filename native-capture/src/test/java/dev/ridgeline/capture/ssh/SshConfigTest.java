package dev.ridgeline.capture.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.sshd.client.config.hosts.HostConfigEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

        assertThat(entry.getProperty("StrictHostKeyChecking")).isEqualTo("yes");
        assertThat(entry.getUsername()).isEqualTo("trainer");
        assertThat(entry.getIdentities()).containsExactly(key.toString(), other.toString());
    }
}
