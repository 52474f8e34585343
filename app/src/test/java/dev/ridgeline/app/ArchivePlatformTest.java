package dev.ridgeline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchivePlatformTest {
    @ParameterizedTest
    @CsvSource({
        "Linux,amd64,linux-x86_64",
        "Linux,aarch64,linux-arm64",
        "Mac OS X,aarch64,macos-arm64",
        "Windows 11,amd64,windows-x64"
    })
    void anArchiveRunsOnItsOwnPlatformAndNamesTheOneForAnother(
            String system, String processor, String platform, @TempDir Path home) throws IOException {
        assertThat(ArchivePlatform.mismatchIn(home, system, processor)).isEmpty();
        Files.writeString(Files.createDirectory(home.resolve("config")).resolve("platform"), platform);

        assertThat(ArchivePlatform.mismatchIn(home, system, processor)).isEmpty();
        assertThat(ArchivePlatform.mismatchIn(home, "Mac OS X", "x86_64")
                        .orElseThrow()
                        .english())
                .contains(platform, "macos-x86_64");
    }
}
