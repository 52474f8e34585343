package dev.ridgeline.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The window, as far as the command line knows it. */
public interface Window {
    /** The window's views. */
    enum View {
        OVERVIEW,
        TIMELINE,
        ROLES,
        GRADIENTS,
        FUSION,
        RANKS,
        KERNELS,
        COMPARE,
        OPERATORS,
        CAPTURE,
        LIVE
    }

    /**
     * What is null is as the user left it last time.
     *
     * @param earlier the run to compare it with
     * @param opResults result files of operator tests; of two, the first is the baseline
     * @param theme {@code light} or {@code dark}
     * @param language {@code en} or {@code zh}
     * @param screenshot where to save the view before closing; null to stay open
     * @param width 0 if no size is asked for
     */
    record Request(
            Path workspace,
            @Nullable String run,
            @Nullable String earlier,
            List<Path> opResults,
            @Nullable View view,
            @Nullable String theme,
            @Nullable String language,
            boolean unaligned,
            @Nullable Path screenshot,
            int width,
            int height) {
        static Request of(Path workspace, @Nullable String run, @Nullable View view) {
            return new Request(workspace, run, null, List.of(), view, null, null, false, null, 0, 0);
        }
    }

    boolean hasDisplay();

    /** Returns when the window is closed; false if it could not be opened on this machine. */
    boolean show(Request request);
}
