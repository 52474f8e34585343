package dev.ridgeline.cli;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.result.RidgelineException;
import java.util.List;
import java.util.concurrent.CancellationException;
import picocli.CommandLine;

/** Runs one command line and turns its failures into a sentence and a status. */
public final class Cli {
    private Cli() {}

    public static int run(String[] arguments, Console console, Window window) {
        RootCommand root = new RootCommand(console, window);
        CommandLine line = Parsers.forArguments(root, List.of(arguments))
                .setOut(console.out())
                .setErr(console.err())
                .setParameterExceptionHandler((wrong, unused) -> {
                    console.error(wrong.getMessage());
                    CommandLine.UnmatchedArgumentException.printSuggestions(wrong, console.err());
                    console.tell("See `%s --help`."
                            .formatted(wrong.getCommandLine().getCommandSpec().qualifiedName()));
                    return ExitStatus.WRONG_USAGE;
                })
                .setExecutionExceptionHandler((failure, unused, parsed) -> report(failure, console, root.verbose));
        try {
            return line.execute(arguments);
        } catch (OutOfMemoryError | StackOverflowError | LinkageError failure) {
            return report(failure, console, root.verbose);
        } finally {
            console.out().flush();
            console.err().flush();
        }
    }

    private static int report(Throwable failure, Console console, boolean verbose) {
        if (failure instanceof CancellationException) {
            // The import has said so itself.
            return ExitStatus.NOTHING_DONE;
        } else if (failure instanceof RidgelineException
                || failure instanceof CaptureException
                || failure instanceof Window.Unavailable) {
            console.error(failure.getMessage());
        } else if (failure instanceof OutOfMemoryError) {
            console.error("Java ran out of memory. Give it more, for example with RIDGELINE_JAVA_OPTS=-Xmx8g.");
        } else {
            console.error(
                    "Unexpected failure: %s. Run again with --verbose, and report what it prints.".formatted(failure));
        }
        if (verbose) {
            failure.printStackTrace(console.err());
        }
        return ExitStatus.NOTHING_DONE;
    }
}
