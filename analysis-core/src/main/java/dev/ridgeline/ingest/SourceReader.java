package dev.ridgeline.ingest;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.dialect.GraphModeNames;
import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.discover.FileRole;
import dev.ridgeline.discover.SourceFormat;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.UserException;
import dev.ridgeline.read.io.BackgroundReaders;
import dev.ridgeline.read.legacy.LegacyTimeline;
import dev.ridgeline.read.sqlite.AnalysisDatabase;
import dev.ridgeline.read.sqlite.ExportReader;
import dev.ridgeline.read.table.CommunicationMatrix;
import dev.ridgeline.read.table.CommunicationSummary;
import dev.ridgeline.read.table.GradientSummaryTable;
import dev.ridgeline.read.table.KernelTable;
import dev.ridgeline.read.table.LegacyStepTable;
import dev.ridgeline.read.table.MemoryCsv;
import dev.ridgeline.read.table.RangeTable;
import dev.ridgeline.read.table.StepTraceTable;
import dev.ridgeline.read.table.SummaryCollectives;
import dev.ridgeline.read.table.VendorStepTable;
import dev.ridgeline.read.trace.TraceReader;
import dev.ridgeline.read.trace.TraceRules;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.build.EventCollector;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has each of a source's files read by its reader. */
final class SourceReader {
    private interface FileReader {
        void read(Path file) throws IOException;
    }

    /** How many batches a side table fills with as many bytes as a chunk of the timeline has. */
    private static final int KERNEL_BATCHES_PER_CHUNK = 2;

    private static final int MEMORY_BATCHES_PER_CHUNK = 6;

    private final CaptureSource source;
    private final EventCollector sink;
    private final Path scratch;
    private final Progress progress;

    SourceReader(CaptureSource source, EventCollector sink, Path scratch, Progress progress) {
        this.source = source;
        this.sink = sink;
        this.scratch = scratch;
        this.progress = progress;
    }

    void read() throws IOException {
        boolean hasTimeline = !source.files(FileRole.TIMELINE).isEmpty()
                || !source.files(FileRole.DATABASE).isEmpty();
        sink.facts().onlySummary = source.format() == SourceFormat.VENDOR_TABLE;
        sink.facts().kernelTable = source.files(FileRole.KERNEL_TABLE).stream()
                .findFirst()
                .filter(file -> hasTimeline)
                .orElse(null);
        sink.facts().timingsFile = Stream.of(FileRole.COMMUNICATION_SUMMARY, FileRole.ANALYSIS_DATABASE)
                .flatMap(role -> source.files(role).stream())
                .findFirst()
                .orElse(null);
        try (BackgroundReaders kernelTables = new BackgroundReaders(1);
                BackgroundReaders memory = new BackgroundReaders(1);
                BackgroundReaders summaries = new BackgroundReaders(1)) {
            memory.add(this::readMemory);
            if (hasTimeline) {
                source.files(FileRole.KERNEL_TABLE)
                        .forEach(file -> kernelTables.add(ahead -> {
                            ahead.facts().encoding = source.facts().encoding;
                            KernelTable.readAsDetails(file, ahead, progress);
                        }));
            }
            if (!sink.facts().onlySummary) {
                source.files(FileRole.COMMUNICATION_SUMMARY)
                        .forEach(file -> summaries.add(
                                ahead -> CommunicationSummary.read(file, ahead::addCollectiveTiming, progress)));
            }
            readAll(FileRole.DATABASE, file -> ExportReader.read(file, scratch, sink, progress));
            CaptureSink withKernels =
                    kernelTables.takingTurnsAt(sink, chunksPerBatch(KERNEL_BATCHES_PER_CHUNK, FileRole.KERNEL_TABLE));
            readTimelines(memory.takingTurnsAt(
                    withKernels,
                    chunksPerBatch(MEMORY_BATCHES_PER_CHUNK, FileRole.MEMORY_TOTALS, FileRole.MEMORY_BLOCKS)));
            readLegacy();
            if (hasTimeline) {
                readSideFiles(
                        FileRole.KERNEL_TABLE,
                        Message.of("import.adds.operator_types"),
                        file -> kernelTables.drainOldestTo(sink));
            } else {
                readAll(FileRole.KERNEL_TABLE, file -> KernelTable.readAsTasks(file, sink, progress));
                readVendorSteps();
            }
            readWhatTheTimelineLacks(
                    hasTimeline || !source.files(FileRole.KERNEL_TABLE).isEmpty());
            memory.drainAllTo(sink);
            readLinks();
            source.files(FileRole.GRADIENT_SUMMARY)
                    .forEach(file -> sink.facts().gradientSummary = GradientSummaryTable.read(file, sink.facts()));
            if (sink.facts().onlySummary) {
                readCollectivesOfSummary();
            } else {
                readTimings(
                        file -> summaries.drainOldestTo(sink),
                        file -> AnalysisDatabase.readTimings(file, scratch, sink::addCollectiveTiming));
            }
        }
    }

    private void readTimings(FileReader ofText, FileReader ofDatabase) throws IOException {
        if (!readSideFiles(FileRole.COMMUNICATION_SUMMARY, Message.of("import.adds.timings"), ofText)) {
            readSideFiles(FileRole.ANALYSIS_DATABASE, Message.of("import.adds.timings"), ofDatabase);
        }
    }

    private void readCollectivesOfSummary() throws IOException {
        List<CollectiveTiming> timings = new ArrayList<>();
        readTimings(file -> CommunicationSummary.read(file, timings::add, progress), file -> {
            // The text may have broken off in the middle.
            List<CollectiveTiming> whole = new ArrayList<>();
            AnalysisDatabase.readTimings(file, scratch, whole::add);
            if (whole.size() > timings.size()) {
                timings.clear();
                timings.addAll(whole);
            }
        });
        timings.forEach(sink::addCollectiveTiming);
        SummaryCollectives.add(timings, sink, progress);
    }

    /** Of a timeline in several files, one that cannot be read leaves the rest, and makes the capture partial. */
    private void readTimelines(CaptureSink into) throws IOException {
        FileReader reader = file -> new TraceReader(file, into, TraceRules.USUAL).read(progress);
        List<RidgelineException> failures = tryAll(FileRole.TIMELINE, reader);
        if (!failures.isEmpty()
                && failures.size() == source.files(FileRole.TIMELINE).size()) {
            throw failures.get(0);
        }
        sink.facts().partial |= !failures.isEmpty();
        failures.forEach(failure -> sink.facts().note(WarningCode.PARTIAL, "import.timeline_part", failure));
    }

    /** So that side tables end with the timeline. At a quicker pace the timeline would wait for them, and leave a core idle. */
    private long chunksPerBatch(int batchesPerChunk, FileRole... side) {
        return Math.max(1, bytesOf(FileRole.TIMELINE) / Math.max(1, batchesPerChunk * bytesOf(side)));
    }

    private long bytesOf(FileRole... roles) {
        return Stream.of(roles)
                .flatMap(role -> source.files(role).stream())
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    private void readLinks() throws IOException {
        if (!readSideFiles(
                FileRole.COMMUNICATION_MATRIX,
                Message.of("import.adds.links"),
                file -> CommunicationMatrix.read(file, sink.facts(), progress))) {
            // A fault of this file is reported with the transit times.
            tryAll(FileRole.ANALYSIS_DATABASE, file -> AnalysisDatabase.readLinks(file, scratch, sink.facts()));
        }
    }

    private void readMemory(CaptureSink ahead) throws IOException {
        ahead.facts().encoding = source.facts().encoding;
        MemoryCsv tables = new MemoryCsv(ahead, progress);
        List<RidgelineException> failures = Lists.concat(
                tryAll(FileRole.MEMORY_TOTALS, tables::readTotals), tryAll(FileRole.MEMORY_BLOCKS, tables::readBlocks));
        if (source.format() == SourceFormat.MEMORY_CSV
                && failures.size()
                        == source.files(FileRole.MEMORY_TOTALS).size()
                                + source.files(FileRole.MEMORY_BLOCKS).size()) {
            throw failures.get(0);
        }
        Lists.concat(failures, tryAll(FileRole.PROCESS_MEMORY, tables::readProcess))
                .forEach(failure -> noteSkipped(ahead, Message.of("import.adds.memory"), failure));
    }

    private void readLegacy() throws IOException {
        sink.facts().kernelsMayStopEarly = source.format() == SourceFormat.MINDSPORE_LEGACY;
        readAll(FileRole.LEGACY_STEPS, file -> LegacyStepTable.read(file, sink, progress));
        Path origin = source.files(FileRole.LEGACY_ORIGIN).stream().findFirst().orElse(null);
        FileReader timeline =
                file -> LegacyTimeline.read(file, origin, requireNonNull(source.facts().rank), sink, progress);
        if (source.files(FileRole.LEGACY_STEPS).isEmpty()) {
            readAll(FileRole.LEGACY_TIMELINE, timeline);
        } else {
            readSideFiles(FileRole.LEGACY_TIMELINE, Message.of("import.adds.kernels"), timeline);
        }
    }

    /** The database's table is exact, so it comes first. */
    private void readVendorSteps() throws IOException {
        SourceMetadata facts = sink.facts();
        List<RidgelineException> failures =
                tryAll(FileRole.ANALYSIS_DATABASE, file -> AnalysisDatabase.readSteps(file, scratch, facts));
        if (facts.vendorSteps.isEmpty()) {
            failures.addAll(tryAll(FileRole.VENDOR_STEP_TABLE, file -> VendorStepTable.read(file, facts)));
        }
        if (source.format() != SourceFormat.VENDOR_TABLE) {
            failures.forEach(failure -> noteSkipped(sink, Message.of("import.adds.vendor_steps"), failure));
        } else if (facts.vendorSteps.isEmpty()) {
            throw failures.isEmpty()
                    ? new UserException("import.empty_vendor_table", source.location())
                    : failures.get(0);
        } else {
            facts.device = facts.vendorSteps.get(0).device();
        }
    }

    /** The step trace and the mstx file repeat parts of a whole timeline. */
    private void readWhatTheTimelineLacks(boolean hasOtherContent) throws IOException {
        Set<String> iterations = sink.namesInCategory(GraphModeNames.ITERATION).stream()
                .map(GraphModeNames::iterationOf)
                .collect(Collectors.toSet());
        TraceRules onlyNew = new TraceRules() {
            @Override
            public boolean keeps(String name) {
                return !iterations.contains(GraphModeNames.iterationOf(name));
            }
        };
        FileReader steps = file -> {
            if (isJson(file)) {
                new TraceReader(file, sink, onlyNew).read(progress);
            } else if (iterations.isEmpty()) {
                StepTraceTable.read(file, sink, progress);
            }
        };
        FileReader ranges = file -> {
            if (isJson(file)) {
                new TraceReader(file, sink, TraceRules.USUAL).read(progress);
            } else {
                RangeTable.read(file, sink, progress);
            }
        };
        if (!hasOtherContent) {
            readAll(FileRole.STEP_TRACE, steps);
            readAll(FileRole.RANGES, ranges);
            return;
        }
        readSideFiles(FileRole.STEP_TRACE, Message.of("import.adds.step_trace"), steps);
        if (!sink.hasStatedKind(SliceKind.RANGE)) {
            readSideFiles(FileRole.RANGES, Message.of("import.adds.ranges"), ranges);
        }
    }

    private static boolean isJson(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).contains(".json");
    }

    private void readAll(FileRole fileRole, FileReader reader) throws IOException {
        for (Path file : source.files(fileRole)) {
            readOne(file, reader);
        }
    }

    /** A damaged side file costs only what it would have added. Returns whether any was read. */
    private boolean readSideFiles(FileRole fileRole, Message whatItAdds, FileReader reader) throws IOException {
        List<RidgelineException> failures = tryAll(fileRole, reader);
        failures.forEach(failure -> noteSkipped(sink, whatItAdds, failure));
        return failures.size() < source.files(fileRole).size();
    }

    private static void noteSkipped(CaptureSink into, Message what, RidgelineException failure) {
        into.facts().note(WarningCode.SIDE_FILE_SKIPPED, "import.without", what, failure);
    }

    private List<RidgelineException> tryAll(FileRole fileRole, FileReader reader) throws IOException {
        List<RidgelineException> failures = new ArrayList<>();
        for (Path file : source.files(fileRole)) {
            try {
                readOne(file, reader);
            } catch (RidgelineException damaged) {
                failures.add(damaged);
            }
        }
        return failures;
    }

    private static void readOne(Path file, FileReader reader) throws IOException {
        try {
            reader.read(file);
        } catch (EOFException | CharConversionException damaged) {
            throw SourceStreams.unreadable(file, damaged);
        }
    }
}
