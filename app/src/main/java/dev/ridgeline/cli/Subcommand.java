package dev.ridgeline.cli;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.Ridgeline;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that works on the workspace. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    /** Returns the exit status. */
    abstract int run(Ridgeline ridgeline);

    @Override
    public final Integer call() {
        try (Ridgeline ridgeline = Ridgeline.open(root().workspace())) {
            return run(ridgeline);
        }
    }

    final RootCommand root() {
        return (RootCommand) requireNonNull(spec).root().userObject();
    }

    final Console console() {
        return root().console;
    }

    final ParameterException wrongUsage(String message) {
        return new ParameterException(requireNonNull(spec).commandLine(), message);
    }
}
