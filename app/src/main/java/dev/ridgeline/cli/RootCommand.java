package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.advice.Advisor;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.bridge.Samples;
import dev.ridgeline.export.FusionTables;
import dev.ridgeline.export.ResultTables;
import dev.ridgeline.export.TableFormat;
import dev.ridgeline.store.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code ridgeline} with no command: the window, or the sample's analysis where there is no display. */
@Command(
        name = "ridgeline",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = RootCommand.Version.class,
        sortOptions = false,
        description = {
            "Timelines, backward-pass (BP) times and gradient fusion advice for training on Ascend NPUs.",
            "With no command, opens the window."
        })
final class RootCommand implements Callable<Integer> {
    final Console console;
    final Window window;

    @Option(
            names = "--workspace",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            order = 100,
            description = "Where imported runs are kept. Default: $RIDGELINE_WORKSPACE, else the user's data folder.")
    private @Nullable Path workspace;

    @Option(
            names = "--verbose",
            scope = ScopeType.INHERIT,
            order = 101,
            description = "Print a stack trace with an error.")
    boolean verbose;

    RootCommand(Console console, Window window) {
        this.console = console;
        this.window = window;
    }

    Path workspace() {
        return workspace != null ? workspace : Ridgeline.defaultWorkspace();
    }

    @Override
    public Integer call() throws IOException {
        try (Ridgeline ridgeline = Ridgeline.open(workspace());
                Workspace store = new Workspace(workspace())) {
            String why = "There is no display to open the window on.";
            if (window.hasDisplay()) {
                String first = ridgeline.runs().isEmpty()
                        ? importSample(ridgeline, store).name()
                        : null;
                try {
                    window.show(Window.Request.of(workspace(), first, null));
                    return ExitStatus.DONE;
                } catch (Window.Unavailable none) {
                    why = none.getMessage();
                }
            }
            console.tell(why + " Here is the analysis of the synthetic sample instead. See `ridgeline --help`.");
            RunAnalysis sample = importSample(ridgeline, store);
            console.out().println("BP times and gradient communication overlap");
            TableFormat.TABLE.write(ResultTables.backward(sample.backward()), console.out());
            console.out().println();
            TableFormat.TABLE.write(FusionTables.of(Map.of(sample.name(), Advisor.advise(sample))), console.out());
            return ExitStatus.DONE;
        }
    }

    private RunAnalysis importSample(Ridgeline ridgeline, Workspace store) {
        return Inputs.resolve(ridgeline, store, List.of(Samples.first().toString()), ImportOptions.defaults(), console)
                .runs()
                .get(0);
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "ridgeline " + requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
