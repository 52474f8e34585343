package dev.ridgeline.bridge;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.capture.drivers.ExpectedCoverage;
import dev.ridgeline.capture.session.CaptureResult;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.WarningCode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** How a capture's outcome becomes a run, and whether that run holds what was asked for. */
public final class CaptureImporter {
    private CaptureImporter() {}

    public static Path downloadsOf(Path workspace) {
        return workspace.resolve("downloads");
    }

    public static ImportOptions optionsFor(CaptureResult result) {
        String name = result.name();
        return name == null
                ? ImportOptions.defaults()
                : ImportOptions.defaults().withName(name);
    }

    /** A warning for each rank and role that has not arrived. */
    public static List<Warning> missing(
            ExpectedCoverage expected, Report<CaptureImport> imported, Workspace workspace) {
        Map<Integer, Set<String>> rolesOfRank = new HashMap<>();
        int jobSize = 0;
        for (String name : imported.rows().stream()
                .map(CaptureImport::run)
                .filter(Objects::nonNull)
                .distinct()
                .toList()) {
            RunAnalysis run = RunAnalysis.of(workspace.run(name));
            run.run.ranks().forEach(rank -> rolesOfRank.putIfAbsent(rank, new HashSet<>()));
            run.roles(false)
                    .rows()
                    .forEach(row -> rolesOfRank
                            .computeIfAbsent(requireNonNullElse(row.rank(), 0), unseen -> new HashSet<>())
                            .add(row.figures().role()));
            jobSize = Math.max(jobSize, requireNonNullElse(run.coverage().expectedRanks(), 0));
        }
        return expected.missingFrom(rolesOfRank, jobSize).stream()
                .<Warning>map(text -> new Note(WarningCode.NOT_ARRIVED, text))
                .toList();
    }
}
