package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.export.tables.StepTables;
import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.text.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import")
final class ImportCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", descriptionKey = "import.path")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--name", paramLabel = "NAME")
    private @Nullable String name;

    @Option(names = "--jobs", paramLabel = "N")
    private @Nullable Integer jobs;

    @Mixin
    private SourceOption source = new SourceOption();

    @Mixin
    private SubsetOptions subset = new SubsetOptions();

    @Mixin
    private NameMapOptions maps = new NameMapOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(CommandContext context) {
        Optional<RoleMap> map = maps.roleMap();
        Optional<KernelMap> kernels = maps.kernelMap();
        Report<CaptureImport> report = TerminalImport.run(context, paths, options());
        kernels.ifPresent(kept -> Lists.distinctSorted(report.rows(), CaptureImport::run)
                .forEach(run -> context.workspace().userData().putKernelMap(run, kept)));
        List<RunCoverage> coverage = coverageOf(report, context);
        map.ifPresent(
                kept -> coverage.forEach(run -> context.workspace().userData().putRoleMap(run.run(), kept)));

        output.write(StepTables.imports(report, coverage).withWarningsFirst(context.takeRecoveryNotes()), console());
        return statusOf(report, console());
    }

    static List<RunCoverage> coverageOf(Report<CaptureImport> report, CommandContext context) {
        return report.rows().stream()
                .map(CaptureImport::run)
                .filter(Objects::nonNull)
                .distinct()
                .map(context.ridgeline()::coverage)
                .toList();
    }

    /** Also tells of each failure. */
    static int statusOf(Report<CaptureImport> report, Console console) {
        List<CaptureImport> failed =
                report.rows().stream().filter(row -> row.run() == null).toList();
        failed.forEach(row -> console.error(Message.of("common.embedded", row)));
        return failed.isEmpty()
                ? ExitStatus.DONE
                : failed.size() == report.rows().size() ? ExitStatus.NOTHING_DONE : ExitStatus.SOME_FAILED;
    }

    private ImportOptions options() {
        if (jobs != null && jobs < 1) {
            throw wrongUsage("cli.bad_jobs", jobs);
        }
        if (name != null && name.isBlank()) {
            throw wrongUsage("cli.blank_name");
        }
        ImportOptions options = source.options()
                .withJobs(requireNonNullElse(jobs, 0))
                .withRanks(subset.ranks())
                .withRoles(subset.roles());
        return name == null ? options : options.withName(name);
    }
}
