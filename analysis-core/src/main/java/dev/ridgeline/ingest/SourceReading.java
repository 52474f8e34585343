package dev.ridgeline.ingest;

import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.discover.Part;
import dev.ridgeline.model.CaptureSink;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.read.sqlite.AnalysisDatabase;
import dev.ridgeline.read.sqlite.ExportReader;
import dev.ridgeline.read.table.CommunicationSummary;
import dev.ridgeline.read.table.KernelTable;
import dev.ridgeline.read.trace.TraceReader;
import dev.ridgeline.result.RidgelineException;
import java.io.IOException;
import java.nio.file.Path;

/** Has each of a source's files read by its reader. */
final class SourceReading {
    private interface SideFile {
        void read(Path file) throws IOException;
    }

    private final CaptureSource source;
    private final CaptureSink sink;
    private final Path scratch;
    private final Progress progress;

    SourceReading(CaptureSource source, CaptureSink sink, Path scratch, Progress progress) {
        this.source = source;
        this.sink = sink;
        this.scratch = scratch;
        this.progress = progress;
    }

    void read() throws IOException {
        for (Path file : source.files(Part.DATABASE)) {
            ExportReader.read(file, scratch, sink, progress);
        }
        for (Path file : source.files(Part.TIMELINE)) {
            new TraceReader(file, sink).read(progress);
        }
        readSideFiles(Part.KERNEL_TABLE, "operator types", file -> KernelTable.readAsDetails(file, sink, progress));
        if (!readSideFiles(
                Part.COMMUNICATION_SUMMARY,
                "transit and wait times",
                file -> CommunicationSummary.read(file, sink, progress))) {
            readSideFiles(
                    Part.ANALYSIS_DATABASE,
                    "transit and wait times",
                    file -> AnalysisDatabase.readTimings(file, scratch, sink));
        }
    }

    /** A damaged side file costs only what it would have added. Returns whether any was read. */
    private boolean readSideFiles(Part part, String whatItAdds, SideFile reader) throws IOException {
        boolean anyRead = false;
        for (Path file : source.files(part)) {
            try {
                reader.read(file);
                anyRead = true;
            } catch (RidgelineException damaged) {
                sink.facts()
                        .notes
                        .add(Note.of(
                                "side_file_skipped",
                                "Imported without %s: %s",
                                whatItAdds,
                                String.valueOf(damaged.getMessage())));
            }
        }
        return anyRead;
    }
}
