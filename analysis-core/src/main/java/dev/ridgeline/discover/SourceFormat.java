package dev.ridgeline.discover;

import java.util.Locale;

/** The layouts that are recognised. A label is part of the command line's contract. */
public enum SourceFormat {
    TORCH_NPU_TEXT,
    TORCH_NPU_DB;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
