package dev.ridgeline.cli;

import dev.ridgeline.export.tables.StepTables;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.RunSummary;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "remove")
final class RemoveCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "RUN", descriptionKey = "remove.run")
    private List<String> names = new ArrayList<>();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(CommandContext context) {
        List<RunSummary> before = context.ridgeline().runs();
        List<RunSummary> removed = new ArrayList<>();
        Set<String> distinct = new LinkedHashSet<>(names);
        for (String name : distinct) {
            try {
                context.ridgeline().remove(name);
                before.stream().filter(run -> run.name().equals(name)).forEach(removed::add);
            } catch (RidgelineException failure) {
                console().error(Message.reason(failure));
            }
        }
        if (removed.isEmpty()) {
            return ExitStatus.NOTHING_DONE;
        }
        output.write(StepTables.runs(removed), console());
        console().tell("cli.removed", Message.count(removed.size(), "run"));
        return removed.size() == distinct.size() ? ExitStatus.DONE : ExitStatus.SOME_FAILED;
    }
}
