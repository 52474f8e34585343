package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.advice.FusionAdvisor;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.bridge.ShippedSamples;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.export.table.TableFormat;
import dev.ridgeline.export.tables.FusionTables;
import dev.ridgeline.export.tables.StepTables;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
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

    @Option(names = "--workspace", paramLabel = "DIR", scope = ScopeType.INHERIT, order = 100)
    private @Nullable Path workspace;

    /** {@link Cli} reads it before parsing, so that a wrong command line is reported in that language too. */
    @Option(names = "--language", paramLabel = "LANGUAGE", scope = ScopeType.INHERIT, order = 102)
    @Nullable
    Language language;

    @Option(names = "--verbose", scope = ScopeType.INHERIT, order = 101)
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
        try (CommandContext context = new CommandContext(workspace(), console)) {
            Message why = Message.of("cli.no_display");
            if (window.hasDisplay()) {
                String first = context.ridgeline().runs().isEmpty()
                        ? importSample(context).name()
                        : null;
                try {
                    window.show(WindowOpener.Request.of(workspace(), first, null));
                    return ExitStatus.DONE;
                } catch (WindowOpener.Unavailable none) {
                    why = none.text();
                }
            }
            console.tell("cli.sample_instead", why);
            RunAnalysis sample = importSample(context);
            console.out().println(console.inWords(Message.of("cli.sample_heading")));
            TableFormat.TABLE.write(StepTables.backward(sample.backward()), console.language(), console.out());
            console.out().println();
            TableFormat.TABLE.write(
                    FusionTables.of(Map.of(sample.name(), FusionAdvisor.advise(sample))),
                    console.language(),
                    console.out());
            console.tell(
                    "cli.sample_rerun",
                    ShellQuoting.quote(ShippedSamples.afterAdvice().toString()),
                    ShellQuoting.quote(ShippedSamples.beforeAdvice().toString()));
            return ExitStatus.DONE;
        }
    }

    private RunAnalysis importSample(CommandContext context) {
        return context.resolve(ShippedSamples.first().toString()).runs().get(0);
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "ridgeline " + requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "(unpackaged)")
            };
        }
    }
}
