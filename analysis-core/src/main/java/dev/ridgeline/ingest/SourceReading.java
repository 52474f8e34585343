package dev.ridgeline.ingest;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.dialect.GraphNames;
import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.discover.Part;
import dev.ridgeline.discover.SourceFormat;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SourceFacts;
import dev.ridgeline.model.SourceStreams;
import dev.ridgeline.read.io.ReadAheads;
import dev.ridgeline.read.legacy.LegacyTimeline;
import dev.ridgeline.read.sqlite.AnalysisDatabase;
import dev.ridgeline.read.sqlite.ExportReader;
import dev.ridgeline.read.table.CommunicationMatrix;
import dev.ridgeline.read.table.CommunicationSummary;
import dev.ridgeline.read.table.GradientSummaryTable;
import dev.ridgeline.read.table.KernelTable;
import dev.ridgeline.read.table.LegacyStepTable;
import dev.ridgeline.read.table.MemoryTable;
import dev.ridgeline.read.table.RangeTable;
import dev.ridgeline.read.table.StepTraceTable;
import dev.ridgeline.read.table.VendorStepTable;
import dev.ridgeline.read.trace.TraceReader;
import dev.ridgeline.read.trace.TraceRules;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.build.Staging;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Has each of a source's files read by its reader. */
final class SourceReading {
    private interface FileReader {
        void read(Path file) throws IOException;
    }

    private final CaptureSource source;
    private final Staging sink;
    private final Path scratch;
    private final Progress progress;

    SourceReading(CaptureSource source, Staging sink, Path scratch, Progress progress) {
        this.source = source;
        this.sink = sink;
        this.scratch = scratch;
        this.progress = progress;
    }

    void read() throws IOException {
        boolean hasTimeline = !source.files(Part.TIMELINE).isEmpty()
                || !source.files(Part.DATABASE).isEmpty();
        try (ReadAheads kernelTables = new ReadAheads(1);
                ReadAheads summaries = new ReadAheads(1)) {
            if (hasTimeline) {
                source.files(Part.KERNEL_TABLE)
                        .forEach(file -> kernelTables.add(ahead -> KernelTable.readAsDetails(file, ahead, progress)));
            }
            source.files(Part.COMMUNICATION_SUMMARY)
                    .forEach(file -> summaries.add(ahead -> CommunicationSummary.read(file, ahead, progress)));
            readAll(Part.DATABASE, file -> ExportReader.read(file, scratch, sink, progress));
            readTimelines();
            readLegacy();
            if (hasTimeline) {
                readSideFiles(Part.KERNEL_TABLE, "operator types", file -> kernelTables.drainOldestTo(sink));
            } else {
                readAll(Part.KERNEL_TABLE, file -> KernelTable.readAsTasks(file, sink, progress));
                readVendorSteps();
            }
            readWhatTheTimelineLacks(
                    hasTimeline || !source.files(Part.KERNEL_TABLE).isEmpty());
            readSideFiles(Part.MEMORY_TABLE, "memory records", file -> MemoryTable.read(file, sink, progress));
            readLinks();
            source.files(Part.GRADIENT_SUMMARY)
                    .forEach(file -> sink.facts().gradientSummary = GradientSummaryTable.read(file, sink.facts()));
            if (!readSideFiles(
                    Part.COMMUNICATION_SUMMARY, "transit and wait times", file -> summaries.drainOldestTo(sink))) {
                readSideFiles(
                        Part.ANALYSIS_DATABASE,
                        "transit and wait times",
                        file -> AnalysisDatabase.readTimings(file, scratch, sink));
            }
        }
    }

    /** Of a timeline in several files, one that cannot be read leaves the rest, and makes the capture partial. */
    private void readTimelines() throws IOException {
        FileReader reader = file -> new TraceReader(file, sink, TraceRules.USUAL).read(progress);
        List<RidgelineException> failures = tryAll(Part.TIMELINE, reader);
        if (!failures.isEmpty()
                && failures.size() == source.files(Part.TIMELINE).size()) {
            throw failures.get(0);
        }
        sink.facts().partial |= !failures.isEmpty();
        failures.forEach(failure -> sink.facts()
                .notes
                .add(Note.of(
                        "partial",
                        "A part of the timeline is left out, so totals may be too low: %s",
                        String.valueOf(failure.getMessage()))));
    }

    private void readLinks() throws IOException {
        if (!readSideFiles(
                Part.COMMUNICATION_MATRIX,
                "link bandwidths",
                file -> CommunicationMatrix.read(file, sink.facts(), progress))) {
            // A fault of this file is reported with the transit times.
            tryAll(Part.ANALYSIS_DATABASE, file -> AnalysisDatabase.readLinks(file, scratch, sink.facts()));
        }
    }

    private void readLegacy() throws IOException {
        sink.facts().kernelsMayStopEarly = source.format() == SourceFormat.MINDSPORE_LEGACY;
        readAll(Part.LEGACY_STEPS, file -> LegacyStepTable.read(file, sink, progress));
        Path origin = source.files(Part.LEGACY_ORIGIN).stream().findFirst().orElse(null);
        FileReader timeline =
                file -> LegacyTimeline.read(file, origin, requireNonNull(source.facts().rank), sink, progress);
        if (source.files(Part.LEGACY_STEPS).isEmpty()) {
            readAll(Part.LEGACY_TIMELINE, timeline);
        } else {
            readSideFiles(Part.LEGACY_TIMELINE, "kernels", timeline);
        }
    }

    /** The database's table is exact, so it comes first. */
    private void readVendorSteps() throws IOException {
        SourceFacts facts = sink.facts();
        List<RidgelineException> failures =
                tryAll(Part.ANALYSIS_DATABASE, file -> AnalysisDatabase.readSteps(file, scratch, facts));
        if (facts.vendorSteps.isEmpty()) {
            failures.addAll(tryAll(Part.VENDOR_STEP_TABLE, file -> VendorStepTable.read(file, facts)));
        }
        if (source.format() != SourceFormat.VENDOR_TABLE) {
            failures.forEach(failure -> noteSkipped("the vendor's step table", failure));
        } else if (facts.vendorSteps.isEmpty()) {
            throw failures.isEmpty()
                    ? new RidgelineException(
                            "%s has only the vendor's step table, and that is empty. Copy trace_view.json or the database too."
                                    .formatted(source.location()))
                    : failures.get(0);
        } else {
            facts.device = facts.vendorSteps.get(0).device();
        }
    }

    /** The step trace and the mstx file repeat parts of a whole timeline. */
    private void readWhatTheTimelineLacks(boolean hasOtherContent) throws IOException {
        Set<String> iterations = sink.namesInCategory(GraphNames.ITERATION).stream()
                .map(GraphNames::iterationOf)
                .collect(Collectors.toSet());
        TraceRules onlyNew = new TraceRules() {
            @Override
            public boolean keeps(String name) {
                return !iterations.contains(GraphNames.iterationOf(name));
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
            readAll(Part.STEP_TRACE, steps);
            readAll(Part.RANGES, ranges);
            return;
        }
        readSideFiles(Part.STEP_TRACE, "the step trace", steps);
        if (!sink.hasStatedKind(SliceKind.RANGE)) {
            readSideFiles(Part.RANGES, "mstx ranges", ranges);
        }
    }

    private static boolean isJson(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).contains(".json");
    }

    private void readAll(Part part, FileReader reader) throws IOException {
        for (Path file : source.files(part)) {
            readOne(file, reader);
        }
    }

    /** A damaged side file costs only what it would have added. Returns whether any was read. */
    private boolean readSideFiles(Part part, String whatItAdds, FileReader reader) throws IOException {
        List<RidgelineException> failures = tryAll(part, reader);
        failures.forEach(failure -> noteSkipped(whatItAdds, failure));
        return failures.size() < source.files(part).size();
    }

    private void noteSkipped(String what, RidgelineException failure) {
        sink.facts()
                .notes
                .add(Note.of(
                        "side_file_skipped", "Imported without %s: %s", what, String.valueOf(failure.getMessage())));
    }

    private List<RidgelineException> tryAll(Part part, FileReader reader) throws IOException {
        List<RidgelineException> failures = new ArrayList<>();
        for (Path file : source.files(part)) {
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
