package dev.ridgeline.cli;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The console and the workspace of one command. The workspace is opened when it is first needed. */
final class CommandContext implements AutoCloseable {
    final Console console;
    private final Path folder;
    private final List<Warning> untold = new ArrayList<>();
    private @Nullable Ridgeline ridgeline;
    private @Nullable Workspace workspace;

    CommandContext(Path folder, Console console) {
        this.folder = folder;
        this.console = console;
    }

    Ridgeline ridgeline() {
        // Opened first, so that it is the one that tells of any repair.
        workspace();

        ridgeline = ridgeline != null ? ridgeline : Ridgeline.open(folder);
        return ridgeline;
    }

    /** For what the offered API does not cover. */
    Workspace workspace() {
        if (workspace == null) {
            workspace = new Workspace(folder);
            untold.addAll(workspace.recoveryNotes);
        }
        return workspace;
    }

    /** What was repaired in the workspace, for a result to carry. What no result takes is printed at the end. */
    List<Warning> takeRecoveryNotes() {
        List<Warning> notes = List.copyOf(untold);
        untold.clear();
        return notes;
    }

    /** A path, which is imported with the default options, or a run's name. */
    ResolvedInputs resolve(String argument) {
        return ResolvedInputs.resolve(this, List.of(argument), ImportOptions.defaults())
                .withTimelines();
    }

    @Override
    public void close() {
        takeRecoveryNotes().forEach(console::warn);
        Optional.ofNullable(workspace).ifPresent(Workspace::close);
        Optional.ofNullable(ridgeline).ifPresent(Ridgeline::close);
    }
}
