package dev.ridgeline.capture.settings;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/** Defaults by purpose. */
public enum CapturePreset {
    /** Gradient sizes come from shapes and transfer times from level 1, and a spread needs several steps. */
    FUSION,
    /** The least disturbance. */
    OVERVIEW,
    KERNELS,
    ROLES,
    /** Python frames, for a device that waits for the host. */
    HOST;

    static String[] words() {
        return Arrays.stream(values())
                .map(preset -> preset.name().toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
    }

    Map<CaptureSetting, String> defaults() {
        return switch (this) {
            case FUSION ->
                Map.of(
                        CaptureSetting.LEVEL,
                        "1",
                        CaptureSetting.CONTENTS,
                        "shapes",
                        CaptureSetting.STEP_COUNT,
                        "6",
                        CaptureSetting.STEPS,
                        "2-4");
            case OVERVIEW -> Map.of(CaptureSetting.LEVEL, "0");
            case KERNELS ->
                Map.of(
                        CaptureSetting.LEVEL,
                        "1",
                        CaptureSetting.CONTENTS,
                        "shapes",
                        CaptureSetting.METRICS,
                        "PipeUtilization");
            case ROLES -> Map.of(CaptureSetting.LEVEL, "1", CaptureSetting.MSTX, "true");
            case HOST -> Map.of(CaptureSetting.LEVEL, "1", CaptureSetting.CONTENTS, "stack,module");
        };
    }
}
