package dev.ridgeline.cli;

import dev.ridgeline.export.tables.StepTables;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list")
final class ListCommand extends Subcommand {
    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(CommandContext context) {
        output.write(
                StepTables.runs(context.ridgeline().runs()).withWarningsFirst(context.takeRecoveryNotes()), console());
        return ExitStatus.DONE;
    }
}
