package dev.ridgeline.dialect;

import java.util.Locale;

/** What the profilers call their memory records and allocators. */
public final class MemoryNames {
    /** Kineto's instant event for an allocation or a free. */
    public static final String EVENT = "[memory]";

    public static final String GRAPH_ENGINE = "GE";

    /** Whose totals a row of the vendor's memory record holds. */
    public enum Component {
        FRAMEWORK,
        GRAPH_ENGINE,
        WORKSPACE,
        PROCESS,
        /** Such as the sum of two others. */
        OTHER
    }

    private static final String GRAPH_ENGINE_PREFIX = "cann::";

    private MemoryNames() {}

    public static Component componentOf(String name) {
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "PTA", "MINDSPORE" -> Component.FRAMEWORK;
            case GRAPH_ENGINE -> Component.GRAPH_ENGINE;
            case "WORKSPACE" -> Component.WORKSPACE;
            case "APP" -> Component.PROCESS;
            default -> Component.OTHER;
        };
    }

    /** Only a text export marks them so. */
    public static boolean isGraphEngineBlock(String name) {
        return name.regionMatches(true, 0, GRAPH_ENGINE_PREFIX, 0, GRAPH_ENGINE_PREFIX.length());
    }

    public static String withoutPrefix(String blockName) {
        return isGraphEngineBlock(blockName) ? blockName.substring(GRAPH_ENGINE_PREFIX.length()) : blockName;
    }

    /** Whether a counter's process and name speak of the device's memory. */
    public static boolean isAboutMemory(String counter) {
        return counter.matches("(?is).*(?:\\bmem\\b|memory|hbm|\\bddr\\b).*");
    }

    /** Whether a runtime call of the allocator gives memory back to the driver. */
    public static boolean givesBack(String call) {
        return call.contains("Free") || call.contains("Unmap") || call.contains("Release");
    }
}
