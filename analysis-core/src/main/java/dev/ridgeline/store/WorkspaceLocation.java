package dev.ridgeline.store;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Where the workspace is when the user names none. */
public final class WorkspaceLocation {
    private WorkspaceLocation() {}

    public static Path of(Map<String, String> environment, String system, Path userHome) {
        Path home = setting(environment, "HOME").orElse(userHome);
        return setting(environment, "RIDGELINE_WORKSPACE").orElseGet(() -> {
            if (system.startsWith("Windows")) {
                return setting(environment, "LOCALAPPDATA")
                        .orElse(userHome.resolve("AppData/Local"))
                        .resolve("Ridgeline");
            } else if (system.startsWith("Mac")) {
                return home.resolve("Library/Application Support/Ridgeline");
            }
            return setting(environment, "XDG_DATA_HOME")
                    .orElse(home.resolve(".local/share"))
                    .resolve("ridgeline");
        });
    }

    private static Optional<Path> setting(Map<String, String> environment, String name) {
        return Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    }
}
