package dev.ridgeline.cli;

import dev.ridgeline.model.RoleMap;
import dev.ridgeline.read.table.RoleMapFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The user's own names for roles. */
final class RoleMapOption {
    @Option(names = "--role-map", paramLabel = "FILE.json")
    private @Nullable Path file;

    Optional<RoleMap> read() {
        return Optional.ofNullable(file).map(RoleMapFile::read);
    }
}
