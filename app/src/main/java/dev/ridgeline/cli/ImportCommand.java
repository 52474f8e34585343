package dev.ridgeline.cli;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.export.ResultTables;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Import every capture under the paths into the workspace.")
final class ImportCommand extends Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A profile's file or folder, or a folder with many at any depth.")
    private List<Path> paths = new ArrayList<>();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(Ridgeline ridgeline) {
        Report<CaptureImport> report = ridgeline.importPaths(paths, ImportOptions.defaults());
        output.write(ResultTables.imports(report), console());
        List<CaptureImport> failed =
                report.rows().stream().filter(row -> row.run() == null).toList();
        failed.forEach(row -> console().error(row.message()));
        return failed.isEmpty()
                ? ExitStatus.DONE
                : failed.size() == report.rows().size() ? ExitStatus.NOTHING_DONE : ExitStatus.SOME_FAILED;
    }
}
