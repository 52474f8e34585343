package dev.ridgeline.samples;

import dev.ridgeline.samples.db.DatabaseExport;
import dev.ridgeline.samples.text.TextExport;
import dev.ridgeline.samples.vendor.ProfilerInfo;
import dev.ridgeline.samples.vendor.VendorCapture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Which of torch_npu's exports a capture has. */
public enum Export {
    TEXT,
    DB,
    BOTH;

    void write(VendorCapture capture, Path folder) throws IOException {
        Path output = Files.createDirectories(folder.resolve("ASCEND_PROFILER_OUTPUT"));
        ProfilerInfo.write(capture, types(), folder);
        if (this != DB) {
            TextExport.write(capture, output);
        }
        if (this != TEXT) {
            DatabaseExport.write(capture, output);
        }
    }

    /** As the profiler's settings name them. */
    List<String> types() {
        return switch (this) {
            case TEXT -> List.of("text");
            case DB -> List.of("db");
            case BOTH -> List.of("text", "db");
        };
    }
}
