package dev.ridgeline.store.build;

import dev.ridgeline.model.Dialect;
import dev.ridgeline.model.Digests;
import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SourceFacts;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Units;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.Aside;
import dev.ridgeline.store.tables.Arguments;
import dev.ridgeline.store.tables.Strings;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes a fully read source as one capture folder for each device in it. */
public final class CaptureWriter {
    private final Staging staging;
    private final Manifest.Source source;
    private final Dialect dialect;
    private final Classification classification;
    private final Progress progress;

    private CaptureWriter(Staging staging, Manifest.Source source, Dialect dialect, Progress progress) {
        this.staging = staging;
        this.source = source;
        this.dialect = dialect;
        this.classification = new Classification(staging, dialect);
        this.progress = progress;
    }

    /** The folders are made in the scratch directory, for the caller to publish. */
    public static List<StoredCapture> write(Staging staging, Manifest.Source source, Dialect dialect, Progress progress)
            throws IOException {
        Path arguments = staging.finishReading();
        return new CaptureWriter(staging, source, dialect, progress).writeAll(arguments);
    }

    private List<StoredCapture> writeAll(Path arguments) throws IOException {
        List<@Nullable Integer> devices = new ArrayList<>(classification.workingDevices());
        if (devices.isEmpty()) {
            devices.add(staging.facts().device != null ? staging.facts().device : classification.onlyDevice());
        }
        List<StoredCapture> captures = new ArrayList<>();
        for (Integer device : devices) {
            String id = Digests.shortHex(source.fingerprint() + "/" + source.format() + "/" + device);
            Path folder = Files.createDirectory(staging.scratch.directory().resolve(id));
            if (captures.size() + 1 < devices.size()) {
                Files.copy(arguments, folder.resolve(Arguments.FILE));
            } else {
                Files.move(arguments, folder.resolve(Arguments.FILE));
            }
            captures.add(write(id, folder, device));
        }
        return captures;
    }

    private StoredCapture write(String id, Path folder, @Nullable Integer device) throws IOException {
        LanePlan plan = new LanePlan(staging, classification, device);
        SampleTable samples = new SampleTable();
        try (RowTables rows = new RowTables(staging.scratch);
                LinkJoin links = new LinkJoin(staging.scratch);
                TaskTable tasks = new TaskTable(staging, dialect);
                MarkTable marks = new MarkTable(staging.scratch)) {
            SliceWalk walk = new SliceWalk(staging, classification, plan, rows, links, tasks, marks);
            Aside.together(() -> walk.run(progress), () -> samples.write(folder, staging, plan));
            rows.seal();
            Aside.together(
                    () -> {
                        links.join(rows, tasks);
                        progress.advance(0);
                        Aside.together(() -> links.write(folder), () -> tasks.write(folder, rows));
                    },
                    () -> Aside.together(() -> rows.write(folder), () -> marks.write(folder, rows)));
            plan.write(folder);
            writeStrings(folder);
            GradientSummary summary = staging.facts().gradientSummary;
            if (summary != null) {
                JsonFiles.write(folder.resolve(StoredCapture.GRADIENT_SUMMARY), summary);
            }
            boolean onlySummary =
                    rows.sliceCount() == 0 && !staging.facts().vendorSteps.isEmpty();
            Manifest.Counts counts = new Manifest.Counts(
                    rows.sliceCount(),
                    onlySummary ? null : tasks.kernels(),
                    onlySummary ? null : tasks.collectives(),
                    links.links(),
                    samples.count());
            Manifest manifest = manifest(
                    id,
                    folder,
                    device,
                    rows.sliceCount() > 0 ? walk.range : samples.range,
                    Unknown.toNull(walk.firstHostOpNs),
                    counts,
                    links.orphans());
            JsonFiles.write(folder.resolve(Manifest.FILE), manifest);
            return new StoredCapture(folder, manifest);
        }
    }

    private void writeStrings(Path folder) throws IOException {
        try (TableWriter<Strings> table = new TableWriter<>(folder.resolve(Strings.FILE), Strings.class)) {
            for (int id = 0; id < staging.strings.size(); id++) {
                table.set(Strings.TEXT, staging.strings.bytes(id)).endRow();
            }
            table.finish();
        }
    }

    private Manifest manifest(
            String id,
            Path folder,
            @Nullable Integer device,
            DenseRange range,
            @Nullable Long firstHostOpNs,
            Manifest.Counts counts,
            long orphans)
            throws IOException {
        SourceFacts facts = staging.facts();
        TimeSpan dense = range.dense();
        TimeSpan extent = range.extent();
        List<Note> notes = new ArrayList<>(facts.notes);
        if (orphans > 0) {
            notes.add(Note.of(
                    "orphan_flows", "Skipped %s with no slice or no start to link.", Units.count(orphans, "flow end")));
        }
        if (!classification.unknownTaskTypes().isEmpty()) {
            notes.add(Note.of(
                    "unknown_task_type",
                    "Device tasks of unknown type are shown but not counted as computing: %s.",
                    String.join(
                            ", ",
                            classification.unknownTaskTypes().stream().limit(10).toList())));
        }
        if (!Objects.equals(dense, extent)) {
            notes.add(Note.of(
                    "stray_events",
                    "A few events lie far from the rest. They are kept, but the view opens on the rest."));
        }
        Map<String, Manifest.FileCheck> checks = new TreeMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                checks.put(file.getFileName().toString(), Manifest.FileCheck.of(file));
            }
        }
        boolean ownRank = facts.rank != null
                && (classification.workingDevices().size() < 2 || !facts.rankOfDevice.containsKey(device));
        Integer rank = ownRank ? facts.rank : facts.rankOfDevice.get(device);
        return new Manifest(
                Manifest.FORMAT_VERSION,
                id,
                source,
                rank,
                device,
                facts.worldSize,
                facts.host,
                dense,
                extent,
                firstHostOpNs,
                counts,
                facts.partial,
                facts.kernelsOffClock
                        ? Manifest.Kernels.OFF_CLOCK
                        : facts.kernelsMayStopEarly ? Manifest.Kernels.MAY_STOP_EARLY : Manifest.Kernels.WHOLE,
                facts.synthetic,
                facts.groups,
                facts.vendorSteps,
                List.copyOf(facts.links.values()),
                notes,
                checks);
    }
}
