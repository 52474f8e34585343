package dev.ridgeline.ingest;

import dev.ridgeline.analysis.clocks.ClockAlignment;
import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.io.Progress;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.RunTarget;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.Workspace;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Imports a run's older captures again. Only a source that is exactly as it was is read, so a capture is never replaced
 * by another recording. A capture whose source is gone, changed or unreadable stays as it is.
 */
public final class Reimport {
    private Reimport() {}

    /** Those whose reader has been corrected since, and missing clock offsets. Returns whether the run has changed. */
    public static boolean outdatedCaptures(Workspace workspace, String name) {
        return capturesOlderThan(Manifest.OLDEST_CORRECT_READER, workspace, name) || alignedAgain(workspace, name);
    }

    /** A capture that was taken back into the catalog, or whose import was killed, has no clock offset yet. */
    private static boolean alignedAgain(Workspace workspace, String name) {
        try {
            return ClockAlignment.update(workspace, name);
        } catch (RidgelineException readOnlyOrDamaged) {
            return false;
        }
    }

    /** An analysis that needs a later table gives that table's version. */
    public static boolean capturesOlderThan(int readerVersion, Workspace workspace, String name) {
        StoredRun run = workspace.run(name);
        List<Manifest.Source> outdated = run.members().stream()
                .flatMap(member -> StoredCapture.ifWhole(member.folder()).stream())
                .map(capture -> capture.manifest().source())
                .filter(source -> source.readerVersion() < readerVersion)
                .distinct()
                .toList();
        Optional<Path> root = outdated.isEmpty() ? Optional.empty() : sourceOrArchive(Path.of(run.source()));
        if (root.isEmpty()) {
            return false;
        }
        RunTarget target = new RunTarget(
                name,
                true,
                run.source(),
                outdated.stream().map(Manifest.Source::path).collect(Collectors.toSet()));
        try (ArchiveSearch archives = new ArchiveSearch(workspace, BatchSettings.DEFAULT, Progress.NONE)) {
            ImportPlan plan = new ImportPlan(workspace, archives, Progress.NONE);
            plan.plan(List.of(root.get()), null);
            Map<String, List<CaptureSource>> found = plan.items.stream()
                    .flatMap(item -> Stream.concat(
                            Stream.of(item.source()),
                            Stream.ofNullable(item.source().otherExport())))
                    .collect(Collectors.groupingBy(source -> source.location().toString()));
            for (Manifest.Source old : outdated) {
                BatchSettings settings = new BatchSettings(
                        1,
                        null,
                        null,
                        Set.of(),
                        Set.of(),
                        old.encoding() == null ? null : Charset.forName(old.encoding()),
                        false);
                found.getOrDefault(old.path(), List.of()).stream()
                        .filter(source -> SourceFingerprints.of(source, old.readerVersion())
                                .equals(old.fingerprint()))
                        .forEach(source -> new SourceImport(workspace, settings, target, Progress.NONE)
                                .run(source.withOtherExport(null)));
            }
        }
        ClockAlignment.update(workspace, name);
        return !workspace.run(name).equals(run);
    }

    /** The path of a run from an archive leads through that file. */
    private static Optional<Path> sourceOrArchive(Path source) {
        return Stream.iterate(source, Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .filter(path -> path.equals(source) || Files.isRegularFile(path));
    }
}
