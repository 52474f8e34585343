package dev.ridgeline.samples;

import java.util.List;

/** Which of torch_npu's exports a capture has. */
public enum Export {
    TEXT,
    DB,
    BOTH;

    /** As the profiler's settings name them. */
    List<String> types() {
        return switch (this) {
            case TEXT -> List.of("text");
            case DB -> List.of("db");
            case BOTH -> List.of("text", "db");
        };
    }
}
