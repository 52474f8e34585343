package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.advice.FusionAdvisor;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.bridge.ShippedSamples;
import dev.ridgeline.export.table.TableFormat;
import dev.ridgeline.export.tables.FusionTables;
import dev.ridgeline.export.tables.StepTables;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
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
        sortOptions = false)
final class RootCommand implements Callable<Integer> {
    final Console console;
    final WindowOpener window;

    @Option(
            names = "--workspace",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            order = 100,
            descriptionKey = "root.workspace")
    private @Nullable Path workspace;

    /** {@link Cli} reads it before parsing, so that a wrong command line is reported in that language too. */
    @Option(
            names = "--language",
            paramLabel = "LANGUAGE",
            scope = ScopeType.INHERIT,
            order = 102,
            descriptionKey = "option.language")
    @Nullable
    Language language;

    @Option(names = "--verbose", scope = ScopeType.INHERIT, order = 101, descriptionKey = "root.verbose")
    boolean verbose;

    RootCommand(Console console, WindowOpener window) {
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
            Message why = Message.of("cli.no_display");
            if (window.hasDisplay()) {
                String first = ridgeline.runs().isEmpty()
                        ? importSample(ridgeline, store).name()
                        : null;
                try {
                    window.show(WindowOpener.Request.of(workspace(), first, null));
                    return ExitStatus.DONE;
                } catch (WindowOpener.Unavailable none) {
                    why = none.text();
                }
            }
            console.tell(Message.of("cli.sample_instead", why));
            RunAnalysis sample = importSample(ridgeline, store);
            console.out().println(console.inWords(Message.of("cli.sample_heading")));
            TableFormat.TABLE.write(StepTables.backward(sample.backward()), console.language(), console.out());
            console.out().println();
            TableFormat.TABLE.write(
                    FusionTables.of(Map.of(sample.name(), FusionAdvisor.advise(sample))),
                    console.language(),
                    console.out());
            return ExitStatus.DONE;
        }
    }

    private RunAnalysis importSample(Ridgeline ridgeline, Workspace store) {
        return ResolvedInputs.resolve(
                        ridgeline, store, List.of(ShippedSamples.first().toString()), ImportOptions.defaults(), console)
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
