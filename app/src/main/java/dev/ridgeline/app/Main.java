package dev.ridgeline.app;

import dev.ridgeline.cli.Cli;
import dev.ridgeline.cli.Console;

/** Does not extend JavaFX's Application, so the command line runs where JavaFX cannot load. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(Cli.run(arguments, Console.system(), new DesktopWindow()));
    }
}
