package dev.ridgeline.cli;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.text.JavaOptions;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Runs one command line and turns its failures into a sentence and a status. */
public final class Cli {
    private Cli() {}

    public static int run(String[] arguments, Console streams, WindowOpener window) {
        Console console = streams.in(languageIn(List.of(arguments)));
        RootCommand root = new RootCommand(console, window);
        CommandLine line = CommandParsers.forArguments(root, List.of(arguments))
                .setOut(console.out())
                .setErr(console.err())
                .setParameterExceptionHandler((wrong, unused) -> {
                    console.error(UsageException.describe(wrong));
                    console.tell(
                            "cli.see_help",
                            wrong.getCommandLine().getCommandSpec().qualifiedName());
                    return ExitStatus.WRONG_USAGE;
                })
                .setExecutionStrategy(parsed -> execute(parsed, console))
                .setExecutionExceptionHandler((failure, unused, parsed) -> report(failure, console, root.verbose));
        try {
            int status = line.execute(arguments);
            console.out().flush();
            return status;
        } catch (RidgelineException
                | CancellationException
                | OutOfMemoryError
                | StackOverflowError
                | LinkageError failure) {
            return report(failure, console, root.verbose);
        } finally {
            console.out().flush();
            console.err().flush();
        }
    }

    /** Says why nothing can be run, and returns the status. */
    public static int refuse(Message reason, String[] arguments, Console streams) {
        streams.in(languageIn(List.of(arguments))).error(reason);
        return ExitStatus.NOTHING_DONE;
    }

    /** picocli would print a stack trace if help could not be written. */
    private static int execute(CommandLine.ParseResult parsed, Console console) {
        try {
            return new CommandLine.RunLast().execute(parsed);
        } catch (RidgelineException | CancellationException failure) {
            return report(failure, console, false);
        }
    }

    private static Language languageIn(List<String> arguments) {
        List<String> words = arguments.stream()
                .takeWhile(word -> !word.equals("--"))
                .flatMap(word -> word.startsWith("--language=") ? Stream.of(word.split("=", 2)) : Stream.of(word))
                .toList();
        int value = words.indexOf("--language") + 1;
        return value > 0 && value < words.size() ? Language.of(words.get(value)) : Language.EN;
    }

    private static int report(Throwable failure, Console console, boolean verbose) {
        if (failure instanceof CancellationException) {
            // The import has said so itself, or nobody reads the output any more.
            return ExitStatus.NOTHING_DONE;
        } else if (failure instanceof RidgelineException
                || failure instanceof CaptureException
                || failure instanceof WindowOpener.Unavailable) {
            console.error(Message.reason(failure));
        } else if (failure instanceof OutOfMemoryError) {
            console.error(JavaOptions.outOfMemory());
        } else {
            console.error(Message.of("cli.unexpected", failure.toString()));
        }
        if (verbose) {
            failure.printStackTrace(console.err());
        }
        return ExitStatus.NOTHING_DONE;
    }
}
