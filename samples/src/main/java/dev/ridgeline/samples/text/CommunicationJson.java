package dev.ridgeline.samples.text;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.ridgeline.samples.schedule.Collective;
import dev.ridgeline.samples.schedule.Span;
import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.vendor.JsonFiles;
import dev.ridgeline.samples.vendor.Units;
import dev.ridgeline.samples.vendor.VendorCapture;
import dev.ridgeline.samples.vendor.VendorNames;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file that splits each collective's time into transit, wait and idle. */
final class CommunicationJson {
    private static final List<String> TRANSPORTS = List.of("RDMA", "HCCS", "PCIE", "SDMA", "SIO");

    private final JsonGenerator json;
    private final VendorCapture capture;

    /** The figures of one collective, or the sum of a step's. */
    private record Figures(long transitNs, long waitNs, long idleNs, long wireBytes) {
        static final Figures NONE = new Figures(0, 0, 0, 0);

        Figures plus(Figures other) {
            return new Figures(
                    transitNs + other.transitNs,
                    waitNs + other.waitNs,
                    idleNs + other.idleNs,
                    wireBytes + other.wireBytes);
        }
    }

    private CommunicationJson(JsonGenerator json, VendorCapture capture) {
        this.json = json;
        this.capture = capture;
    }

    static void write(VendorCapture capture, Path file) throws IOException {
        try (JsonGenerator json = JsonFiles.stream(file)) {
            new CommunicationJson(json, capture).writeSteps();
        }
    }

    private void writeSteps() throws IOException {
        json.writeStartObject();
        // Without markers all steps have one key.
        if (capture.recording().stepMarkers()) {
            for (Step step : capture.steps()) {
                writeStep(capture.stepKey(step), List.of(step));
            }
        } else {
            writeStep(capture.stepKey(capture.steps().iterator().next()), capture.steps());
        }
        json.writeEndObject();
    }

    private void writeStep(String key, Iterable<Step> steps) throws IOException {
        json.writeObjectFieldStart(key);
        for (String section : List.of("p2p", "collective")) {
            json.writeObjectFieldStart(section);
            Figures total = Figures.NONE;
            for (Step step : steps) {
                for (Collective call : step.device().collectives()) {
                    if (VendorNames.section(call.route().kind()).equals(section)) {
                        Figures figures = new Figures(
                                call.transitNs(),
                                call.notifyWaitNs(),
                                call.idleNs(),
                                call.route().wireBytes());
                        writeEntry(
                                VendorNames.collective(call) + "@"
                                        + VendorNames.hashOf(call.route().group()),
                                call.span(),
                                figures);
                        total = total.plus(figures);
                    }
                }
            }
            if (!total.equals(Figures.NONE)) {
                writeEntry("Total Op Info", null, total);
            }
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private void writeEntry(String key, @Nullable Span span, Figures figures) throws IOException {
        BigDecimal waitRatio = Units.ratio(figures.waitNs(), figures.waitNs() + figures.transitNs());
        json.writeObjectFieldStart(key);
        json.writeObjectFieldStart("Communication Time Info");
        if (span != null) {
            json.writeNumberField("Start Timestamp(us)", Units.coarseMicros(span.startNs()));
        }
        json.writeNumberField(
                "Elapse Time(ms)", Units.millis(figures.transitNs() + figures.waitNs() + figures.idleNs()));
        json.writeNumberField("Transit Time(ms)", Units.millis(figures.transitNs()));
        json.writeNumberField("Wait Time(ms)", Units.millis(figures.waitNs()));
        json.writeNumberField("Synchronization Time(ms)", Units.millis(figures.waitNs()));
        json.writeNumberField("Idle Time(ms)", Units.millis(figures.idleNs()));
        json.writeNumberField("Wait Time Ratio", waitRatio);
        json.writeNumberField("Synchronization Time Ratio", waitRatio);
        json.writeEndObject();
        json.writeObjectFieldStart("Communication Bandwidth Info");
        for (String transport : TRANSPORTS) {
            // SDMA repeats the HCCS traffic.
            writeTransport(transport, transport.equals("HCCS") || transport.equals("SDMA") ? figures : Figures.NONE);
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    private void writeTransport(String transport, Figures figures) throws IOException {
        json.writeObjectFieldStart(transport);
        json.writeNumberField(
                "Transit Size(MB)", Units.megabytes(figures.wireBytes()).stripTrailingZeros());
        json.writeNumberField(
                "Transit Time(ms)", Units.millis(figures.transitNs()).stripTrailingZeros());
        json.writeNumberField("Bandwidth(GB/s)", Units.ratio(figures.wireBytes(), figures.transitNs()));
        json.writeNumberField("Large Packet Ratio", 0);
        json.writeObjectFieldStart("Size Distribution");
        json.writeEndObject();
        json.writeEndObject();
    }
}
