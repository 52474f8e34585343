package dev.ridgeline.cli;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.store.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The console and the workspace of one command. The workspace is opened when it is first needed. */
final class CommandContext implements AutoCloseable {
    final Console console;
    private final Path folder;
    private @Nullable Ridgeline ridgeline;
    private @Nullable Workspace workspace;

    CommandContext(Path folder, Console console) {
        this.folder = folder;
        this.console = console;
    }

    Ridgeline ridgeline() {
        ridgeline = ridgeline != null ? ridgeline : Ridgeline.open(folder);
        return ridgeline;
    }

    /** For what the offered API does not cover. */
    Workspace workspace() {
        workspace = workspace != null ? workspace : new Workspace(folder);
        return workspace;
    }

    /** A path, which is imported with the default options, or a run's name. */
    ResolvedInputs resolve(String argument) {
        return ResolvedInputs.resolve(this, List.of(argument), ImportOptions.defaults());
    }

    @Override
    public void close() {
        Optional.ofNullable(workspace).ifPresent(Workspace::close);
        Optional.ofNullable(ridgeline).ifPresent(Ridgeline::close);
    }
}
