package dev.ridgeline.cli;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.analysis.compare.Threshold;
import dev.ridgeline.analysis.ops.ModelKernels;
import dev.ridgeline.analysis.ops.OpChange;
import dev.ridgeline.analysis.ops.OpFilter;
import dev.ridgeline.analysis.ops.OpReport;
import dev.ridgeline.export.OpSummary;
import dev.ridgeline.export.OpTables;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.TableColumn;
import dev.ridgeline.export.TextTables;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.ops.OpFile;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpStatus;
import dev.ridgeline.read.ops.KitProfiles;
import dev.ridgeline.read.ops.OpResultReader;
import dev.ridgeline.result.RidgelineException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ops",
        description =
                "Read a result file of CANN's ops test kit (TTK): compare its modes, a baseline, or a model's kernels.")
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

    @Parameters(paramLabel = "FILE.csv", description = "The kit's results.")
    private Path file = Path.of("");

    @Option(
            names = "--by",
            paramLabel = "ROW",
            description =
                    "One row per result (a case in a mode; default), case, status, operator, chip, mode, cause or word.")
    private By by = By.RESULT;

    @Option(
            names = "--columns",
            split = ",",
            paramLabel = "NAME",
            description = "Only these fields, in this order. A column of the file may be named too.")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--failed", description = "Print only the names of the failed cases, as the kit's -t takes them.")
    private boolean failedNames;

    @Option(
            names = "--baseline",
            paramLabel = "OLD.csv",
            description = "Compare with these results. Exit with 4 if one is slower or newly failing.")
    private @Nullable Path baseline;

    @Option(
            names = {"--threshold", "--fail-above"},
            paramLabel = "PERCENT",
            converter = Percentage.class,
            description = "A change must exceed this share. Default: 5%%.")
    private double share = OpChange.USUAL.share();

    @Option(
            names = "--min-change",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description = "It must exceed this time too. Default: 0.5us.")
    private long leastNs = OpChange.USUAL.leastNs();

    @Option(
            names = "--profile",
            paramLabel = "RUN",
            description = "A model's profile or run: show each case's time in it beside its time alone.")
    private @Nullable String profile;

    @Option(
            names = "--kit",
            paramLabel = "DIR",
            description =
                    "The kit's root, with the raw profiles in msprof/op. Default: looked for from the file upwards.")
    private @Nullable Path kit;

    @Option(
            names = "--open",
            paramLabel = "CASE",
            description = "Open the raw profile of this case on the timeline; --mode says which.")
    private @Nullable String opened;

    @Option(names = "--case", paramLabel = "TEXT", description = "Only cases whose name or operator contains this.")
    private String text = "";

    @Option(
            names = "--status",
            split = ",",
            paramLabel = "STATUS",
            description = "Only these: failed, passed, not_checked, not_run.")
    private Set<OpStatus> statuses = new HashSet<>();

    @Option(names = "--mode", split = ",", paramLabel = "MODE", description = "Only these, such as dyn,cst.")
    private Set<String> modes = new HashSet<>();

    @Option(names = "--operator", split = ",", paramLabel = "NAME", description = "Only these operators.")
    private Set<String> operators = new HashSet<>();

    @Option(names = "--chip", split = ",", paramLabel = "NAME", description = "Only these chips.")
    private Set<String> chips = new HashSet<>();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(Ridgeline ridgeline) {
        if (leastNs < 0) {
            throw wrongUsage("--min-change cannot be negative");
        }
        OpFile results = OpResultReader.read(file, Progress.NONE);
        if (!results.modes().containsAll(modes)) {
            throw wrongUsage("--mode takes the modes of %s: %s".formatted(file, String.join(", ", results.modes())));
        }
        OpFile earlier = baseline == null ? null : OpResultReader.read(baseline, Progress.NONE);
        Inputs model = profile == null
                ? null
                : Inputs.resolve(ridgeline, workspace(), List.of(profile), ImportOptions.defaults(), console());
        OpReport whole = OpReport.of(
                results,
                earlier,
                new Threshold(share, leastNs),
                model == null ? null : new ModelKernels(model.onlyOne()));
        OpReport report = whole.filtered(new OpFilter(text, statuses, modes, operators, chips));
        KitProfiles raw = new KitProfiles(file, kit);
        if (opened != null) {
            open(ridgeline, report, raw, opened);
        } else if (failedNames) {
            OpReport.requireNames(results);
            report.warnings().forEach(console()::warn);
            console()
                    .out()
                    .print(TextTables.printable(String.join(",", report.failedCases()))
                            + (report.failedCases().isEmpty() ? "" : "\n"));
        } else {
            output.write(
                    OpSummary.around(tableOf(report, raw), report)
                            .withWarningsFirst(model == null ? List.of() : model.warnings()),
                    console());
        }
        if (whole.sharesNoCase() || (statuses.isEmpty() && report.sharesNoCase())) {
            throw new RidgelineException(
                    "%s and %s have no case and mode in common, so nothing was compared. Check the filters, and use results of one case file."
                            .formatted(baseline, file));
        }
        return report.hasRegression()
                ? ExitStatus.THRESHOLD_EXCEEDED
                : report.compared() && report.isPartial()
                        ? ExitStatus.SOME_FAILED
                        : model == null ? ExitStatus.DONE : model.status();
    }

    private ResultTable<?> tableOf(OpReport report, KitProfiles raw) {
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
                                        .orElseThrow(() -> wrongUsage("--columns has no '%s'. These are there: %s"
                                                .formatted(
                                                        name,
                                                        table.columns().stream()
                                                                .map(TableColumn::key)
                                                                .collect(Collectors.joining(", ")))))
                                        .headed(name))
                                .toList(),
                        table.rows());
    }

    private void open(Ridgeline ridgeline, OpReport report, KitProfiles raw, String name) {
        List<OpResult> results = report.cases().stream()
                .filter(each -> each.of().name().equals(name))
                .findFirst()
                .orElseThrow(() -> new RidgelineException(
                        "%s has no case named '%s'; `ridgeline ops` lists its cases.".formatted(file, name)))
                .modes();
        Path folder = results.stream()
                .flatMap(result -> raw.of(result).stream())
                .findFirst()
                .orElseThrow(() -> new RidgelineException(
                        "No raw profile was found in msprof/op/%s. Name the kit's root with --kit.".formatted(name)));
        String run = Inputs.resolve(
                        ridgeline,
                        workspace(),
                        List.of(folder.toString()),
                        ImportOptions.defaults().withName(name + "-" + folder.getFileName()),
                        console())
                .runs()
                .get(0)
                .name();
        console().tell("The profile is imported as " + run + ".");
        root().window.show(Window.Request.of(root().workspace(), run, Window.View.TIMELINE));
    }
}
