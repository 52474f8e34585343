package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.RunSummaryTables;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.UserData;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that turns profiles or runs into one table. */
abstract class AnalysisCommand extends Subcommand {
    private static final Set<String> ABOUT_OUTPUT =
            Set.of("--format", "--output", "--workspace", "--language", "--verbose");

    @Parameters(arity = "1..*", paramLabel = "PATH", descriptionKey = "analysis.path")
    private List<String> arguments = new ArrayList<>();

    @Mixin
    private SelectionOptions chosen = new SelectionOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    /** @param runs at least one */
    abstract ResultTable<?> analyse(List<RunAnalysis> runs);

    @Override
    final int run(CommandContext context) {
        ResolvedInputs any = chosen.resolveAny(context, arguments);
        Optional<? extends ResultTable<?>> saved = any.runs().size() == 1
                ? summaryOf(any.runs().get(0).run, context.workspace().userData())
                : Optional.empty();
        ResolvedInputs inputs = saved.isPresent() ? any : any.withTimelines();
        output.write(
                (saved.isPresent() ? saved.get() : analyse(inputs.runs())).withWarningsFirst(inputs.warnings()),
                console());
        return inputs.status();
    }

    /** A summary has the answer to the plain command only. */
    private Optional<? extends ResultTable<?>> summaryOf(StoredRun run, UserData data) {
        boolean isPlain = spec().commandLine().getParseResult().matchedOptions().stream()
                .allMatch(option -> ABOUT_OUTPUT.contains(option.longestName()));
        return isPlain && RunSummaryTables.standsIn(run, data)
                ? RunSummaryTables.read(run, data, spec().name())
                : Optional.empty();
    }

    final boolean isForPeople() {
        return output.isForPeople();
    }
}
