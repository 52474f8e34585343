package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.WhatIfTables;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.Report;
import dev.ridgeline.store.UserData;
import dev.ridgeline.text.Message;
import dev.ridgeline.whatif.Change;
import dev.ridgeline.whatif.Prediction;
import dev.ridgeline.whatif.SavedScenario;
import dev.ridgeline.whatif.StandardScenarios;
import dev.ridgeline.whatif.WhatIf;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "whatif")
final class WhatIfCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", descriptionKey = "analysis.path")
    private List<String> arguments = new ArrayList<>();

    @Mixin
    private ChangeOptions changes = new ChangeOptions();

    @Mixin
    private SelectionOptions chosen = new SelectionOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Option(names = "--save", arity = "0..1", fallbackValue = "scenario", paramLabel = "NAME")
    private @Nullable String saveAs;

    @Option(names = "--saved")
    private boolean lists;

    @Option(names = "--check", paramLabel = "OLD_RUN")
    private @Nullable String oldRun;

    @Override
    int run(CommandContext context) {
        Optional<Change> change = changes.change(this);
        if (saveAs != null && change.isEmpty()) {
            throw wrongUsage("cli.nothing_to_save");
        }
        ResolvedInputs inputs = chosen.resolve(context, arguments);
        UserData store = context.workspace().userData();
        ResultTable<?> table = lists
                ? WhatIfTables.saved(SavedScenario.allOf(store, inputs.onlyOne().name()))
                : oldRun != null
                        ? check(chosen.resolve(context, List.of(oldRun)).onlyOne(), change, inputs.onlyOne(), store)
                        : WhatIfTables.predictions(
                                RowReport.overAll(inputs.runs(), run -> predict(run, change, store)));
        output.write(table.withWarningsFirst(inputs.warnings()), console());
        return inputs.status();
    }

    private Report<Prediction> predict(RunAnalysis run, Optional<Change> change, UserData store) {
        for (int rank : changes.ranks()) {
            if (!run.run.ranks().contains(rank)) {
                throw new UserException("cli.no_such_rank", run.name(), rank, Message.ranges(run.run.ranks()));
            }
        }
        WhatIf model = WhatIf.of(run);
        List<Prediction> rows = change.map(own -> List.of(
                        model.predict(Prediction.AS_RECORDED, Change.NONE), model.predict(Prediction.CUSTOM, own)))
                .orElseGet(() -> StandardScenarios.of(model));
        if (saveAs != null) {
            SavedScenario.of(saveAs, rows.get(1)).save(store, run.name());
            console().tell("cli.scenario_saved", saveAs, run.name());
        }
        return new RowReport<>(rows, model.warnings());
    }

    /** A change on the command line is predicted now. Otherwise all that were saved are checked. */
    private static ResultTable<?> check(
            RunAnalysis before, Optional<Change> change, RunAnalysis after, UserData store) {
        List<SavedScenario> scenarios = change.map(own -> List.of(
                        SavedScenario.of(Prediction.CUSTOM, WhatIf.of(before).predict(Prediction.CUSTOM, own))))
                .orElseGet(() -> SavedScenario.allOf(store, before.name()));
        if (scenarios.isEmpty()) {
            throw new UserException("cli.no_scenario", before.name());
        }
        return WhatIfTables.checks(scenarios.stream()
                .map(scenario -> scenario.checkedAgainst(before.name(), after))
                .toList());
    }
}
