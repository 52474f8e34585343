package dev.ridgeline.cli;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.export.ResultTables;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "List the runs in the workspace, the most recent first.")
final class ListCommand extends Subcommand {
    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(Ridgeline ridgeline) {
        output.write(ResultTables.runs(ridgeline.runs()), console());
        return ExitStatus.DONE;
    }
}
