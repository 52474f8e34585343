package dev.ridgeline.cli;

import dev.ridgeline.analysis.memory.MemoryAnalysis;
import dev.ridgeline.analysis.memory.MemoryMoment;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.MemoryTables;
import dev.ridgeline.model.Lists;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "memory")
final class MemoryCommand extends AnalysisCommand {
    private static final int MOST_FOR_PEOPLE = 30;
    private static final int MOST_FOR_PROGRAMS = 100_000;

    enum RowKind {
        CAPTURE,
        OP,
        MODULE,
        BLOCK,
        COMPONENT,
        STEP,
        ROLE,
        RECOMPUTE
    }

    @Option(names = "--by", paramLabel = "ROW")
    private RowKind rowKind = RowKind.CAPTURE;

    @Option(names = "--at", paramLabel = "TIME", converter = TimeConverter.class)
    private @Nullable Long atNs;

    @Option(names = "--top", paramLabel = "N")
    private @Nullable Integer top;

    @Override
    ResultTable<?> analyse(List<RunAnalysis> runs) {
        if (top != null && (top < 1 || top > MOST_FOR_PROGRAMS)) {
            throw wrongUsage("cli.bad_top", MOST_FOR_PROGRAMS, top);
        } else if (atNs != null && rowKind.compareTo(RowKind.STEP) >= 0) {
            throw wrongUsage("cli.at_with_by");
        }
        int most = top != null ? top : isForPeople() ? MOST_FOR_PEOPLE : MOST_FOR_PROGRAMS;
        return switch (rowKind) {
            case CAPTURE ->
                MemoryTables.moments(overAll(runs, run -> new MemoryAnalysis(run).moments(atNs)), atNs == null);
            case OP -> firstOfEach(MemoryTables.operators(ofAll(runs, memory -> memory.byOperator(atNs))), most);
            case MODULE -> firstOfEach(MemoryTables.modules(ofAll(runs, memory -> memory.byModule(atNs))), most);
            case BLOCK -> MemoryTables.blocks(ofAll(runs, memory -> memory.byBlock(atNs, most)));
            case COMPONENT ->
                firstOfEach(
                        MemoryTables.components(
                                ofAll(runs, memory -> memory.byComponent(atNs)).report()),
                        most);
            case STEP -> MemoryTables.spans(overAll(runs, run -> new MemoryAnalysis(run).bySteps()));
            case ROLE -> MemoryTables.spans(overAll(runs, run -> new MemoryAnalysis(run).byRoles()));
            case RECOMPUTE ->
                firstOfEach(
                        MemoryTables.recomputation(ofAll(runs, MemoryAnalysis::recomputation), isForPeople()), most);
        };
    }

    private static <T> MemoryAnalysis.AtMoments<T> ofAll(
            List<RunAnalysis> runs, Function<MemoryAnalysis, MemoryAnalysis.AtMoments<T>> question) {
        List<StepRow<MemoryMoment>> moments = new ArrayList<>();
        Report<StepRow<T>> report = overAll(runs, run -> {
            MemoryAnalysis.AtMoments<T> own = question.apply(new MemoryAnalysis(run));
            moments.addAll(own.moments());
            return own.report();
        });
        return new MemoryAnalysis.AtMoments<>(report, moments);
    }

    private static <T> ResultTable<StepRow<T>> firstOfEach(ResultTable<StepRow<T>> table, int most) {
        List<StepRow<T>> kept = Lists.groupBy(table.rows(), StepRow::capture).values().stream()
                .flatMap(rows -> rows.stream().limit(most))
                .toList();
        return table.withRows(kept)
                .closedBy(
                        kept.size() == table.rows().size()
                                ? List.of()
                                : List.of(Message.of("cli.first_of_each", most)));
    }
}
