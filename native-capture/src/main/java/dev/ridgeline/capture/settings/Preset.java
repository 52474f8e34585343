package dev.ridgeline.capture.settings;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/** Defaults by purpose. */
public enum Preset {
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

    Map<Setting, String> defaults() {
        return switch (this) {
            case FUSION ->
                Map.of(Setting.LEVEL, "1", Setting.CONTENTS, "shapes", Setting.STEP_COUNT, "6", Setting.STEPS, "2-4");
            case OVERVIEW -> Map.of(Setting.LEVEL, "0");
            case KERNELS -> Map.of(Setting.LEVEL, "1", Setting.CONTENTS, "shapes", Setting.METRICS, "PipeUtilization");
            case ROLES -> Map.of(Setting.LEVEL, "1", Setting.MSTX, "true");
            case HOST -> Map.of(Setting.LEVEL, "1", Setting.CONTENTS, "stack,module");
        };
    }
}
