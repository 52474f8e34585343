package dev.ridgeline.cli;

import static dev.ridgeline.text.Message.verbatim;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.analysis.compare.SlowdownThreshold;
import dev.ridgeline.analysis.ops.ModelKernels;
import dev.ridgeline.analysis.ops.OpChange;
import dev.ridgeline.analysis.ops.OpFilter;
import dev.ridgeline.analysis.ops.OpReport;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.export.table.TextTableWriter;
import dev.ridgeline.export.tables.OpSummary;
import dev.ridgeline.export.tables.OpTables;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.UserException;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpResultFile;
import dev.ridgeline.model.ops.OpStatus;
import dev.ridgeline.read.ops.OpProfileFinder;
import dev.ridgeline.read.ops.OpResultReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ops")
final class OpsCommand extends Subcommand {
    /** What a row stands for. */
    enum By {
        RESULT,
        CASE,
        STATUS,
        OPERATOR,
        CHIP,
        MODE,
        CAUSE,
        WORD
    }

    @Parameters(paramLabel = "FILE.csv", descriptionKey = "ops.file")
    private Path file = Path.of("");

    @Option(names = "--by", paramLabel = "ROW")
    private By by = By.RESULT;

    @Option(names = "--columns", split = ",", paramLabel = "NAME")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--failed")
    private boolean failedNames;

    @Option(names = "--baseline", paramLabel = "OLD.csv")
    private @Nullable Path baseline;

    @Option(
            names = {"--threshold", "--fail-above"},
            paramLabel = "PERCENT",
            converter = PercentageConverter.class)
    private double share = OpChange.USUAL.share();

    @Option(names = "--min-change", paramLabel = "TIME", converter = TimeConverter.class)
    private long leastNs = OpChange.USUAL.leastNs();

    @Option(names = "--profile", paramLabel = "RUN")
    private @Nullable String profile;

    @Option(names = "--kit", paramLabel = "DIR")
    private @Nullable Path kit;

    @Option(names = "--open", paramLabel = "CASE")
    private @Nullable String opened;

    @Option(names = "--case", paramLabel = "TEXT")
    private String text = "";

    @Option(names = "--status", split = ",", paramLabel = "STATUS")
    private Set<OpStatus> statuses = new HashSet<>();

    @Option(names = "--mode", split = ",", paramLabel = "MODE")
    private Set<String> modes = new HashSet<>();

    @Option(names = "--operator", split = ",", paramLabel = "NAME")
    private Set<String> operators = new HashSet<>();

    @Option(names = "--chip", split = ",", paramLabel = "NAME")
    private Set<String> chips = new HashSet<>();

    @Mixin
    private EncodingOption encoding = new EncodingOption();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(CommandContext context) {
        if (leastNs < 0) {
            throw wrongUsage("cli.negative_change");
        }
        OpResultFile results = OpResultReader.read(file, encoding.charset, !columns.isEmpty(), Progress.NONE);
        if (!results.modes().containsAll(modes)) {
            throw wrongUsage("cli.bad_mode", file, results.modes());
        }
        OpResultFile earlier =
                baseline == null ? null : OpResultReader.read(baseline, encoding.charset, false, Progress.NONE);
        ResolvedInputs model = profile == null ? null : context.resolve(profile);
        OpReport whole = OpReport.of(
                results,
                earlier,
                new SlowdownThreshold(share, leastNs),
                model == null ? null : new ModelKernels(model.onlyOne()));
        OpReport report = whole.filtered(new OpFilter(text, statuses, modes, operators, chips));
        OpProfileFinder raw = new OpProfileFinder(file, kit);
        if (opened != null) {
            open(context, report, raw, opened);
        } else if (failedNames) {
            OpReport.requireNames(results);
            report.warnings().forEach(console()::warn);
            console()
                    .out()
                    .print(TextTableWriter.printable(String.join(",", report.failedCases()))
                            + (report.failedCases().isEmpty() ? "" : "\n"));
        } else {
            output.write(
                    OpSummary.around(tableOf(report, raw), report)
                            .withWarningsFirst(model == null ? List.of() : model.warnings()),
                    console());
        }
        if (whole.sharesNoCase() || (statuses.isEmpty() && report.sharesNoCase())) {
            throw new UserException("cli.no_shared_case", baseline, file);
        }
        return report.hasRegression()
                ? ExitStatus.THRESHOLD_EXCEEDED
                : report.compared() && report.isPartial()
                        ? ExitStatus.SOME_FAILED
                        : model == null ? ExitStatus.DONE : model.status();
    }

    private ResultTable<?> tableOf(OpReport report, OpProfileFinder raw) {
        return switch (by) {
            case RESULT -> chosen(OpTables.results(report, raw::of), name -> OpTables.cellsOf(report.file(), name));
            case CASE -> chosen(OpTables.cases(report), name -> Optional.empty());
            default -> chosen(OpTables.groups(report, OpReport.Grouping.valueOf(by.name())), name -> Optional.empty());
        };
    }

    private <T> ResultTable<T> chosen(ResultTable<T> table, Function<String, Optional<TableColumn<T>>> ofTheFile) {
        return columns.isEmpty()
                ? table
                : ResultTable.of(
                        columns.stream()
                                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                                .distinct()
                                .map(name -> table.columns().stream()
                                        .filter(column -> column.key().equals(name))
                                        .findFirst()
                                        .or(() -> ofTheFile.apply(name))
                                        .orElseThrow(() -> wrongUsage(
                                                "cli.bad_column",
                                                name,
                                                table.columns().stream()
                                                        .map(TableColumn::key)
                                                        .toList()))
                                        .headed(verbatim(name)))
                                .toList(),
                        table.rows());
    }

    private void open(CommandContext context, OpReport report, OpProfileFinder raw, String name) {
        List<OpResult> results = report.cases().stream()
                .filter(each -> each.of().name().equals(name))
                .findFirst()
                .orElseThrow(() -> new UserException("cli.no_such_case", file, name))
                .modes();
        Path folder = results.stream()
                .flatMap(result -> raw.of(result).stream())
                .findFirst()
                .orElseThrow(() -> new UserException("cli.no_raw_profile", name));
        String run = ResolvedInputs.resolve(
                        context,
                        List.of(folder.toString()),
                        ImportOptions.defaults().withName(name + "-" + folder.getFileName()))
                .runs()
                .get(0)
                .name();
        console().tell("cli.imported_as", run);
        root().window.show(WindowOpener.Request.of(root().workspace(), run, WindowOpener.View.TIMELINE));
    }
}
