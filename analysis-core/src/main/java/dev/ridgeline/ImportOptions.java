package dev.ridgeline;

/** How to import. Each {@code with} method returns a changed copy. */
public final class ImportOptions {
    private static final ImportOptions DEFAULTS = new ImportOptions(new ImportListener() {});

    private final ImportListener listener;

    private ImportOptions(ImportListener listener) {
        this.listener = listener;
    }

    public static ImportOptions defaults() {
        return DEFAULTS;
    }

    public ImportOptions withListener(ImportListener listener) {
        return new ImportOptions(listener);
    }

    ImportListener listener() {
        return listener;
    }
}
