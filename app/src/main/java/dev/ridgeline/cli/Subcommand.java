package dev.ridgeline.cli;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.text.Message;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that works on the workspace. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    /** Returns the exit status. */
    abstract int run(CommandContext context) throws IOException;

    @Override
    public final Integer call() throws IOException {
        try (CommandContext context = new CommandContext(root().workspace(), console())) {
            return run(context);
        }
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
