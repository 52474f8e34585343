package dev.ridgeline.cli;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.tables.RunSummaryTables;
import dev.ridgeline.io.OutputErrors;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.UserException;
import dev.ridgeline.store.RunPack;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.UserData;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "pack")
final class PackCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", descriptionKey = "analysis.path")
    private List<String> arguments = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            descriptionKey = "pack.file")
    private @Nullable Path file;

    @Option(names = "--rank", paramLabel = "N", split = ",", descriptionKey = "pack.rank")
    private List<Integer> ranks = new ArrayList<>();

    @Option(names = "--summary", descriptionKey = "pack.summary")
    private boolean summarises;

    @Mixin
    private SourceOption source = new SourceOption();

    @Override
    int run(CommandContext context) {
        ResolvedInputs inputs = ResolvedInputs.resolve(context, arguments, source.options());
        inputs.warnings().forEach(console()::warn);
        StoredRun whole = inputs.onlyOne().run;
        ranks.stream().filter(rank -> !whole.ranks().contains(rank)).findFirst().ifPresent(rank -> {
            throw new UserException("cli.open_no_rank", whole.name(), rank, Message.ranges(whole.ranks()));
        });
        List<StoredRun.Member> members = whole.members().stream()
                .filter(member -> ranks.isEmpty() ? !summarises : ranks.contains(member.rank()))
                .toList();
        UserData data = context.workspace().userData();
        Map<String, String> summary = summarises && !RunSummaryTables.standsIn(whole, data)
                ? RunSummaryTables.of(RunAnalysis.of(whole))
                : Map.of();
        Path target = file != null
                ? file
                : Path.of(whole.name().replaceAll("[\\\\/:*?\"<>|\\p{Cntrl}]", "_") + RunPack.EXTENSION);
        try {
            console()
                    .tell(
                            summarises ? "cli.packed_summary" : "cli.packed",
                            target,
                            Message.count(members.size(), "capture"),
                            Message.bytes(RunPack.write(whole, members, summary, data, target, Progress.NONE)));
        } catch (IOException failure) {
            throw OutputErrors.cannotWrite(target, failure);
        }
        return inputs.status();
    }
}
