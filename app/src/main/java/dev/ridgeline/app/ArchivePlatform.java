package dev.ridgeline.app;

import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** An archive holds the native libraries of one platform. On another, each would fail in words of its own. */
final class ArchivePlatform {
    private ArchivePlatform() {}

    /** Empty if this Java can run what is in that folder. A checkout has no such file, and is built for its machine. */
    static Optional<Message> mismatchIn(Path home, String system, String processor) {
        String own = system.startsWith("Windows")
                ? "windows"
                : system.startsWith("Mac") ? "macos" : system.toLowerCase(Locale.ROOT);
        own += "-"
                + (processor.equals("aarch64")
                        ? "arm64"
                        : !processor.matches("amd64|x86_64") ? processor : own.equals("windows") ? "x64" : "x86_64");
        try {
            String builtFor = Files.readString(home.resolve("config/platform")).strip();
            return builtFor.equals(own)
                    ? Optional.empty()
                    : Optional.of(Message.of("cli.other_platform", builtFor, own));
        } catch (IOException noArchive) {
            return Optional.empty();
        }
    }
}
