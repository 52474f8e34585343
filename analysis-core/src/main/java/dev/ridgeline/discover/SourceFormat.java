package dev.ridgeline.discover;

import java.util.Locale;

/** The layouts that are recognised. A label is part of the command line's contract. */
public enum SourceFormat {
    TORCH_NPU_TEXT(Family.FRAMEWORK),
    TORCH_NPU_DB(Family.FRAMEWORK),
    TORCH_NPU_RAW(Family.FRAMEWORK),
    MINDSPORE_TEXT(Family.FRAMEWORK),
    MINDSPORE_DB(Family.FRAMEWORK),
    MINDSPORE_RAW(Family.FRAMEWORK),
    KERNEL_CSV(Family.FRAMEWORK),
    VENDOR_TABLE(Family.FRAMEWORK),
    MEMORY_CSV(Family.FRAMEWORK),
    MSPROF_JSON(Family.MSPROF),
    MSPROF_DB(Family.MSPROF),
    MSPROF_CSV(Family.MSPROF),
    MSPROF_RAW(Family.MSPROF),
    MSPROF_ITERATIONS(Family.MSPROF),
    MINDSPORE_LEGACY(Family.LEGACY),
    KINETO(Family.KINETO),
    TRACE_EVENT(Family.PLAIN),
    RIDGELINE(Family.RIDGELINE);

    /** The formats that the ranks of one job can be a mixture of. */
    enum Family {
        FRAMEWORK,
        MSPROF,
        LEGACY,
        KINETO,
        PLAIN,
        RIDGELINE
    }

    final Family family;

    SourceFormat(Family family) {
        this.family = family;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isDatabase() {
        return this == TORCH_NPU_DB || this == MINDSPORE_DB || this == MSPROF_DB;
    }

    public boolean isRaw() {
        return this == TORCH_NPU_RAW || this == MINDSPORE_RAW || this == MSPROF_RAW;
    }
}
