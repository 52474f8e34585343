package dev.ridgeline.cli;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that works on the workspace. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    private @Nullable Workspace workspace;

    /** Returns the exit status. */
    abstract int run(Ridgeline ridgeline) throws IOException;

    @Override
    public final Integer call() throws IOException {
        try (Ridgeline ridgeline = Ridgeline.open(root().workspace())) {
            return run(ridgeline);
        } finally {
            Optional.ofNullable(workspace).ifPresent(Workspace::close);
        }
    }

    /** For what the offered API does not cover. */
    final Workspace workspace() {
        workspace = workspace != null ? workspace : new Workspace(root().workspace());
        return workspace;
    }

    final CommandSpec spec() {
        return requireNonNull(spec);
    }

    final RootCommand root() {
        return (RootCommand) spec().root().userObject();
    }

    final Console console() {
        return root().console;
    }

    final UsageException wrongUsage(String key, @Nullable Object... arguments) {
        return wrongUsage(Message.of(key, arguments));
    }

    final UsageException wrongUsage(Message message) {
        return new UsageException(spec().commandLine(), message);
    }
}
