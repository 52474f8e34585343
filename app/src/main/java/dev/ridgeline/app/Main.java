package dev.ridgeline.app;

import dev.ridgeline.cli.Cli;
import dev.ridgeline.cli.Console;
import dev.ridgeline.cli.Preloading;
import dev.ridgeline.text.Message;
import java.nio.file.Path;
import java.util.Optional;

/** Does not extend JavaFX's Application, so the command line runs where JavaFX cannot load. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Preloading.start();
        Console console = Console.system();
        Optional<Message> mismatch = Optional.ofNullable(System.getProperty("ridgeline.home"))
                .flatMap(home -> ArchivePlatform.mismatchIn(
                        Path.of(home), System.getProperty("os.name", ""), System.getProperty("os.arch", "")));
        System.exit(
                mismatch.isPresent()
                        ? Cli.refuse(mismatch.get(), arguments, console)
                        : Cli.run(arguments, console, new DesktopWindow()));
    }
}
