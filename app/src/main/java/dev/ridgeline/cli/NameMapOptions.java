package dev.ridgeline.cli;

import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.read.table.KernelMapFile;
import dev.ridgeline.read.table.RoleMapFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The user's own word on which ranges are roles, and which kernels communicate. */
final class NameMapOptions {
    @Option(names = "--role-map", paramLabel = "FILE.json")
    private @Nullable Path roles;

    @Option(names = "--kernel-map", paramLabel = "FILE.json")
    private @Nullable Path kernels;

    Optional<RoleMap> roleMap() {
        return Optional.ofNullable(roles).map(RoleMapFile::read);
    }

    Optional<KernelMap> kernelMap() {
        return Optional.ofNullable(kernels).map(KernelMapFile::read);
    }
}
