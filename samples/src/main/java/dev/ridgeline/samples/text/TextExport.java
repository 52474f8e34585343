package dev.ridgeline.samples.text;

import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.vendor.VendorCapture;
import java.io.IOException;
import java.nio.file.Path;

/** The files of a text export. */
public final class TextExport {
    private TextExport() {}

    public static void write(VendorCapture capture, Path output) throws IOException {
        writeTimeline(capture, output.resolve("trace_view.json"));
        CsvTables.writeKernelDetails(capture, output.resolve("kernel_details.csv"));
        CsvTables.writeStepTraceTime(capture, output.resolve("step_trace_time.csv"));
        if (capture.recording().memory()) {
            MemoryCsv.write(capture, output);
        }
        if (capture.recording().detailed()) {
            CommunicationJson.write(capture, output.resolve("communication.json"));
            if (capture.job().groups().size() > 1) {
                CommunicationMatrixJson.write(capture, output.resolve("communication_matrix.json"));
            }
        }
    }

    /** Like the real exporter this goes section by section, so events are unsorted and metadata lands mid-file. */
    private static void writeTimeline(VendorCapture capture, Path file) throws IOException {
        try (TraceWriter trace = new TraceWriter(file)) {
            Lanes lanes = new Lanes(capture);
            FrameworkEvents framework = new FrameworkEvents(trace, lanes, capture.recording());
            CannEvents cann = new CannEvents(trace, lanes, capture);
            OverlapEvents overlap = new OverlapEvents(trace, lanes);
            for (Step step : capture.steps()) {
                framework.write(step);
            }
            lanes.describe(trace, capture.recording());
            for (Step step : capture.steps()) {
                cann.write(step);
                overlap.write(step);
            }
            for (Step step : capture.steps()) {
                framework.writeFlowsToDevice(step);
            }
        }
    }
}
