package dev.ridgeline.cli;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.Selection;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.ResultTables;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "fusion",
        description = "Set the current gradient fusion split beside the best one, and say what changing it would gain.")
final class FusionCommand extends AnalysisCommand {
    @Override
    ResultTable<?> analyse(Ridgeline ridgeline, List<Selection> selections) {
        Selection selection = Inputs.onlyOne(selections);
        return ResultTables.fusion(selection.run(), ridgeline.fusion(selection));
    }
}
