package dev.ridgeline.store.build;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.io.Progress;
import dev.ridgeline.io.ShortHashes;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.Dialect;
import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RolloutReplica;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.TableWriter;
import dev.ridgeline.store.spill.AsyncFileTask;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Strings;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a fully read source as one capture folder for each device in it. */
public final class CaptureWriter {
    private final EventCollector collector;
    private final Manifest.Source source;
    private final Dialect dialect;
    private final SliceClassifier classifier;
    private final SourceParts parts;
    private final Progress progress;

    private CaptureWriter(EventCollector collector, Manifest.Source source, Dialect dialect, Progress progress) {
        this.collector = collector;
        this.source = source;
        this.dialect = dialect;
        this.classifier = new SliceClassifier(collector, dialect);
        this.parts = new SourceParts(collector, classifier);
        this.progress = progress;
    }

    /** The folders are made in the scratch directory, for the caller to publish. */
    public static List<StoredCapture> write(
            EventCollector collector, Manifest.Source source, Dialect dialect, Progress progress) throws IOException {
        List<Path> arguments = collector.finishReading();
        return new CaptureWriter(collector, source, dialect, progress).writeAll(arguments);
    }

    private List<StoredCapture> writeAll(List<Path> arguments) throws IOException {
        List<StoredCapture> captures = new ArrayList<>();
        for (SourceParts.Part part : parts.all) {
            String id = ShortHashes.shortHex(source.fingerprint() + "/" + source.format() + "/" + part.device()
                    + requireNonNullElse(source.encoding(), "")
                    + (part.origin() == null ? "" : part.origin().tag()));
            Path folder = Files.createDirectory(collector.spillSpace.directory().resolve(id));
            for (Path file : arguments) {
                if (captures.size() + 1 < parts.all.size()) {
                    Files.copy(file, folder.resolve(file.getFileName()));
                } else {
                    Files.move(file, folder.resolve(file.getFileName()));
                }
            }
            captures.add(write(id, folder, part));
        }
        return captures;
    }

    private @Nullable Integer rankOf(SourceParts.Part part) {
        SourceMetadata facts = collector.facts();
        if (part.origin() != null) {
            return parts.rankInMerge(part);
        }
        boolean ownRank =
                facts.rank != null && (parts.all.size() < 2 || !facts.rankOfDevice.containsKey(part.device()));
        return facts.rankInJob(ownRank ? facts.rank : facts.rankOfDevice.get(part.device()));
    }

    /** The memory tables may number the only device otherwise than the timeline does. */
    private int memoryDeviceOf(SourceParts.Part part) {
        int own = requireNonNullElse(part.device(), Missing.INDEX);
        return parts.all.size() > 1 || (own != Missing.INDEX && collector.memory.hasAnyOf(own))
                ? own
                : collector.memory.busiestDevice();
    }

    private List<Integer> devicesWithOnlyMemory() {
        return collector
                .memory
                .devices()
                .filter(device -> parts.all.stream().noneMatch(part -> memoryDeviceOf(part) == device))
                .boxed()
                .toList();
    }

    private StoredCapture write(String id, Path folder, SourceParts.Part part) throws IOException {
        LaneOrder plan = new LaneOrder(collector, classifier, lane -> parts.holds(part, lane));
        SampleTableWriter samples = new SampleTableWriter();
        try (SliceTableWriter rows = new SliceTableWriter(collector.spillSpace);
                LinkTableWriter links = new LinkTableWriter(collector.spillSpace);
                TaskTableWriter tasks = new TaskTableWriter(collector, dialect);
                MarkTableWriter marks = new MarkTableWriter(collector.spillSpace)) {
            SlicePass walk = new SlicePass(collector, classifier, plan, rows, links, tasks, marks);
            MemoryTableWriter memory =
                    new MemoryTableWriter(collector, plan, folder, memoryDeviceOf(part), samples.range);
            AsyncFileTask.together(() -> walk.run(progress), () -> {
                samples.write(folder, collector, plan);
                memory.write(classifier.computesOnHost);
            });
            rows.seal();
            AsyncFileTask.together(
                    () -> {
                        links.join(rows, tasks);
                        progress.advance(0);
                        AsyncFileTask.together(() -> links.write(folder), () -> tasks.write(folder, rows));
                    },
                    () -> AsyncFileTask.together(() -> rows.write(folder), () -> marks.write(folder, rows)));

            plan.write(folder);
            writeStrings(folder);
            GradientSummary summary = collector.facts().gradientSummary;
            if (summary != null) {
                JsonFiles.write(folder.resolve(StoredCapture.GRADIENT_SUMMARY), summary);
            }
            boolean onlySummary = !collector.facts().vendorSteps.isEmpty()
                    && (collector.facts().onlySummary || rows.sliceCount() == 0);
            Manifest.Counts counts = new Manifest.Counts(
                    rows.sliceCount(),
                    onlySummary ? null : tasks.kernels(),
                    onlySummary ? null : tasks.collectives(),
                    links.links(),
                    samples.count());
            Manifest manifest = manifest(
                    id,
                    folder,
                    part,
                    rows.sliceCount() > 0 ? walk.range : samples.range,
                    Missing.toNull(walk.firstHostOpNs),
                    counts,
                    memory.summary(devicesWithOnlyMemory()),
                    Lists.concat(links.notes(), tasks.notes()));
            JsonFiles.write(folder.resolve(Manifest.FILE), manifest);
            return new StoredCapture(folder, manifest);
        }
    }

    private void writeStrings(Path folder) throws IOException {
        try (TableWriter<Strings> table = CaptureTable.STRINGS.createIn(folder)) {
            for (int id = 0; id < collector.strings.size(); id++) {
                table.set(Strings.TEXT, collector.strings.bytes(id)).endRow();
            }
            table.finish();
        }
    }

    private Manifest manifest(
            String id,
            Path folder,
            SourceParts.Part part,
            DenseRangeFinder range,
            @Nullable Long firstHostOpNs,
            Manifest.Counts counts,
            Manifest.@Nullable Memory memory,
            List<Note> ownNotes)
            throws IOException {
        SourceMetadata facts = collector.facts();
        RolloutReplica replica = facts.replica;
        TimeSpan dense = range.dense();
        TimeSpan extent = range.extent();
        List<Note> notes = new ArrayList<>(Lists.concat(facts.notes, ownNotes));
        if (!classifier.unknownTaskTypes.isEmpty()) {
            notes.add(Note.of(
                    WarningCode.UNKNOWN_TASK_TYPE,
                    "store.unknown_task_type",
                    String.join(
                            ", ", classifier.unknownTaskTypes.stream().limit(10).toList())));
        }
        if (!Objects.equals(dense, extent)) {
            notes.add(Note.of(WarningCode.STRAY_EVENTS, "store.stray_events"));
        }
        Map<String, Manifest.FileCheck> checks = new TreeMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                checks.put(file.getFileName().toString(), Manifest.FileCheck.of(file));
            }
        }
        return new Manifest(
                Manifest.FORMAT_VERSION,
                id,
                source,
                rankOf(part),
                part.device(),
                replica == null ? facts.worldSize : null,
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
                groups().map(group -> replica == null ? group : replica.renumbered(group))
                        .toList(),
                facts.vendorSteps,
                List.copyOf(facts.links.values()),
                notes,
                checks,
                replica == null ? null : replica.number(),
                classifier.computesOnHost ? true : null,
                facts.parallelSizes.isEmpty() ? null : facts.parallelSizes,
                memory,
                facts.environment.isEmpty() ? null : facts.environment);
    }

    /** Of two statements about one group, the first that has its ranks. */
    private Stream<CommunicationGroup> groups() {
        SourceMetadata facts = collector.facts();
        Set<String> seen = new HashSet<>();
        return Stream.of(facts.groups, facts.processGroups, collector.names.groups.values())
                .<CommunicationGroup>flatMap(Collection::stream)
                .filter(group -> !group.ranks().isEmpty() && seen.add(group.id()));
    }
}
