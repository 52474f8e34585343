package dev.ridgeline.cli;

import dev.ridgeline.model.RoleMap;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The user's own names for roles. */
final class RoleMapOption {
    @CommandLine.Option(
            names = "--role-map",
            paramLabel = "FILE.json",
            description =
                    "Range names and their roles, such as {\"my_update*\": \"actor_update\"}. import keeps it with the run.")
    private @Nullable Path file;

    Optional<RoleMap> read() {
        return Optional.ofNullable(file).map(RoleMap::read);
    }
}
