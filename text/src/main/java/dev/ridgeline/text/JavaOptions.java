package dev.ridgeline.text;

/** Tells users where to put options for the Java runtime, such as a larger heap. */
public final class JavaOptions {
    private JavaOptions() {}

    /** The installed image has no launcher script to read our own variable. */
    public static String variable() {
        return System.getProperty("jpackage.app-path") == null ? "RIDGELINE_JAVA_OPTS" : "JAVA_TOOL_OPTIONS";
    }

    public static Message outOfMemory() {
        return Message.of("common.out_of_memory", variable());
    }
}
