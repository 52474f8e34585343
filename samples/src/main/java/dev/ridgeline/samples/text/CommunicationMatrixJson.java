package dev.ridgeline.samples.text;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ridgeline.samples.schedule.Step;
import dev.ridgeline.samples.vendor.JsonFiles;
import dev.ridgeline.samples.vendor.Units;
import dev.ridgeline.samples.vendor.VendorCapture;
import dev.ridgeline.samples.vendor.VendorNames;
import java.io.IOException;
import java.nio.file.Path;

/** The file with each link's traffic. Of the vendor's entries it has only the totals. */
final class CommunicationMatrixJson {
    private CommunicationMatrixJson() {}

    static void write(VendorCapture capture, Path file) throws IOException {
        ObjectNode steps = JsonNodeFactory.instance.objectNode();
        for (Step step : capture.steps()) {
            for (VendorCapture.Link link : capture.linksOf(step)) {
                steps.withObjectProperty(capture.stepKey(step))
                        .withObjectProperty(VendorNames.section(link.kind()))
                        .withObjectProperty(link.name() + "@" + VendorNames.hashOf(link.group()))
                        .putObject(link.from() + "-" + link.to())
                        .put("Transport Type", "HCCS")
                        .put("Transit Size(MB)", Units.megabytes(link.bytes()))
                        .put("Transit Time(ms)", Units.millis(link.transitNs()))
                        .put("Bandwidth(GB/s)", Units.ratio(link.bytes(), link.transitNs()))
                        .put("Op Name", "");
            }
        }
        JsonFiles.writeIndented(file, steps);
    }
}
