package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.tables.StepTables;
import dev.ridgeline.ingest.BatchSettings;
import dev.ridgeline.ingest.Cluster;
import dev.ridgeline.ingest.FolderWatch;
import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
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

    @Option(names = "--spark", paramLabel = "MASTER", descriptionKey = "import.spark")
    private @Nullable String master;

    @Mixin
    private WatchOptions watching = new WatchOptions();

    @Mixin
    private SourceOption source = new SourceOption();

    @Mixin
    private SubsetOptions subset = new SubsetOptions();

    @Mixin
    private NameMapOptions maps = new NameMapOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(CommandContext context) throws IOException {
        Optional<RoleMap> map = maps.roleMap();
        Optional<KernelMap> kernels = maps.kernelMap();
        Report<CaptureImport> report = importAll(context);
        kernels.ifPresent(kept -> Lists.distinctSorted(report.rows(), CaptureImport::run)
                .forEach(run -> context.workspace().userData().putKernelMap(run, kept)));
        List<RunCoverage> coverage = coverageOf(report, context);
        map.ifPresent(
                kept -> coverage.forEach(run -> context.workspace().userData().putRoleMap(run.run(), kept)));

        output.write(StepTables.imports(report, coverage).withWarningsFirst(context.takeRecoveryNotes()), console());
        return statusOf(report, console());
    }

    /** A run that has come as a summary alone covers nothing itself. */
    static List<RunCoverage> coverageOf(Report<CaptureImport> report, CommandContext context) {
        return report.rows().stream()
                .map(CaptureImport::run)
                .filter(Objects::nonNull)
                .distinct()
                .map(context.workspace()::run)
                .filter(run -> !run.members().isEmpty())
                .map(run -> RunAnalysis.of(run).coverage())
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

    /** The cluster is started only if there is something to do. */
    private Report<CaptureImport> importAll(CommandContext context) throws IOException {
        if (jobs != null && jobs < 1) {
            throw wrongUsage("cli.bad_jobs", jobs);
        } else if (name != null && name.isBlank()) {
            throw wrongUsage("cli.blank_name");
        } else if (!watching.suits(paths)) {
            throw wrongUsage("cli.watch_usage");
        }
        List<Cluster> started = new ArrayList<>();
        Supplier<Cluster> cluster = master == null ? null : clusterAt(master, started);
        Function<@Nullable FolderWatch, Report<CaptureImport>> batch = watch -> TerminalImport.run(
                context,
                paths,
                new BatchSettings(
                        requireNonNullElse(jobs, 0),
                        name,
                        source.prefersDatabase(),
                        Set.copyOf(subset.ranks()),
                        Set.copyOf(subset.roles()),
                        source.encoding.charset,
                        false,
                        cluster,
                        watch));
        try {
            return watching.watches ? watching.follow(paths, context, batch) : batch.apply(null);
        } finally {
            started.forEach(Cluster::close);
        }
    }

    private static Supplier<Cluster> clusterAt(String master, List<Cluster> started) {
        Cluster.Provider provider = ServiceLoader.load(Cluster.Provider.class)
                .findFirst()
                .orElseThrow(() -> new UserException("cli.no_spark"));
        return new Lazy<>(() -> {
            started.add(provider.connect(master));
            return started.get(0);
        });
    }
}
