package dev.ridgeline.cli;

import dev.ridgeline.Selection;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The window, as far as the command line knows it. */
public interface Window {
    /**
     * @param selection what to show first; null for the most recent run
     * @param screenshot where to save the view before closing; null to stay open
     */
    record Request(
            Path workspace,
            @Nullable Selection selection,
            @Nullable Path screenshot,
            int width,
            int height) {}

    boolean hasDisplay();

    /** Returns when the window is closed; false if it could not be opened on this machine. */
    boolean show(Request request);
}
