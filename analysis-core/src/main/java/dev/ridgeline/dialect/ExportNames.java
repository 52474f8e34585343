package dev.ridgeline.dialect;

import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.SliceKind;
import java.util.Locale;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/** The categories and labels with which an exported trace keeps what its events are, so that it can be imported again. */
public final class ExportNames {
    private static final String PREFIX = "ridgeline.";

    private ExportNames() {}

    public static String categoryOf(Enum<?> kind) {
        return PREFIX + kind.name().toLowerCase(Locale.ROOT);
    }

    public static String labelOf(int device) {
        return "device " + device;
    }

    static boolean isOwn(String category) {
        return category.startsWith(PREFIX);
    }

    static SliceKind kindOf(String category) {
        return EnumUtils.getEnumIgnoreCase(SliceKind.class, category.substring(PREFIX.length()), SliceKind.OTHER);
    }

    /** Null for a launch, which the exported correlation ids give. */
    static @Nullable LinkKind linkOf(String category) {
        LinkKind kind =
                EnumUtils.getEnumIgnoreCase(LinkKind.class, category.substring(PREFIX.length()), LinkKind.OTHER);
        return kind == LinkKind.LAUNCH ? null : kind;
    }
}
