package dev.ridgeline.ingest;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.dialect.StandardDialect;
import dev.ridgeline.discover.CaptureDiscovery;
import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.discover.FileRole;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.read.sqlite.ExportReader;
import dev.ridgeline.read.trace.TraceReader;
import dev.ridgeline.read.trace.TraceRules;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.RunTarget;
import dev.ridgeline.store.ScratchFolder;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.store.build.CaptureWriter;
import dev.ridgeline.store.build.EventCollector;
import dev.ridgeline.store.build.LimitExceededException;
import dev.ridgeline.store.build.SpillSpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The first events of a large source, in a workspace of their own, to look at while all of it is imported.
 *
 * @param run good for its timeline alone, since it ends anywhere
 */
public record ImportPreview(ScratchFolder folder, Workspace workspace, StoredRun run) implements AutoCloseable {
    /** A smaller source is in before a preview of it could be taken in. */
    public static final long LEAST_BYTES = 100_000_000;

    private static final int PACKED_TO = 10;
    private static final int SLICES = 10_000;

    private static final class Enough extends RuntimeException {}

    /** The first source under the path, if it is large and not imported yet. Any fault is left for the import to report. */
    public static Optional<CaptureSource> sourceIn(Path path, Workspace workspace, long leastBytes) {
        try {
            Optional<CaptureSource> first =
                    CaptureDiscovery.search(path, workspace.root, Progress.NONE).sources().stream()
                            .findFirst();
            return first.isPresent() && isLarge(first.get(), leastBytes) && isNew(first.get(), workspace)
                    ? first
                    : Optional.empty();
        } catch (IOException | RidgelineException toldByTheImport) {
            return Optional.empty();
        }
    }

    public static Optional<ImportPreview> of(CaptureSource source, Workspace workspace) {
        ScratchFolder folder = workspace.newScratch();
        try {
            List<StoredCapture> captures = firstEventsOf(source, Files.createDirectory(folder.path.resolve("made")));
            Workspace own = new Workspace(folder.path.resolve("workspace"));
            String location = source.location().toString();
            String run = own.publish(
                    new RunTarget("preview", true, location, Set.of(location)), location, captures, source.role());
            return Optional.of(new ImportPreview(folder, own, own.run(run)));
        } catch (IOException | RidgelineException | LimitExceededException toldByTheImport) {
            folder.close();
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        try (folder) {
            workspace.close();
        }
    }

    private static boolean isLarge(CaptureSource source, long leastBytes) throws IOException {
        List<Path> timelines = Lists.concat(source.files(FileRole.DATABASE), source.files(FileRole.TIMELINE));
        return !timelines.isEmpty()
                && source.sizeBytes() * (SourceStreams.isPacked(timelines.get(0)) ? PACKED_TO : 1) >= leastBytes;
    }

    private static boolean isNew(CaptureSource source, Workspace workspace) {
        return Stream.concat(Stream.of(source), Stream.ofNullable(source.otherExport()))
                .allMatch(export -> workspace
                        .capturesOf(SourceFingerprints.of(export), false)
                        .isEmpty());
    }

    private static List<StoredCapture> firstEventsOf(CaptureSource source, Path folder) throws IOException {
        try (EventCollector collector =
                new EventCollector(new SpillSpace(folder, SpillSpace.suitableSortBytes()), source.facts())) {
            CaptureSink limited = new CaptureSink() {
                private int slices;

                @Override
                public void add(EventBatch batch) throws IOException {
                    slices += batch.slices.count() + batch.beginsAndEnds.count() / 2;
                    collector.add(batch);
                    if (slices >= SLICES) {
                        throw new Enough();
                    }
                }

                @Override
                public void addCollectiveTiming(CollectiveTiming timing) {}

                @Override
                public SourceMetadata facts() {
                    return source.facts();
                }
            };
            try {
                if (!source.files(FileRole.DATABASE).isEmpty()) {
                    ExportReader.readForPreview(source.files(FileRole.DATABASE).get(0), folder, limited);
                } else {
                    new TraceReader(source.files(FileRole.TIMELINE).get(0), limited, TraceRules.USUAL)
                            .read(Progress.NONE);
                }
            } catch (Enough read) {
                // The rest is for the import.
            }

            return CaptureWriter.write(
                    collector, CaptureBuilder.originOf(source, "preview", null), new StandardDialect(), Progress.NONE);
        }
    }
}
