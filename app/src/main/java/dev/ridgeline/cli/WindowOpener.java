package dev.ridgeline.cli;

import dev.ridgeline.bridge.PlaceLink;
import dev.ridgeline.text.HasMessage;
import dev.ridgeline.text.Message;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The window, as far as the command line knows it. */
public interface WindowOpener {
    /** The window's views. */
    enum View {
        OVERVIEW,
        TIMELINE,
        ROLES,
        GRADIENTS,
        FUSION,
        RANKS,
        COMMUNICATION,
        IDLE,
        KERNELS,
        MEMORY,
        WHATIF,
        COMPARE,
        QUERY,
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
     * @param toImport a large source, which the window shows the start of while it imports it
     */
    record Request(
            Path workspace,
            @Nullable String run,
            @Nullable String earlier,
            List<Path> opResults,
            @Nullable Charset encoding,
            @Nullable View view,
            @Nullable String theme,
            @Nullable String language,
            boolean unaligned,
            @Nullable Path screenshot,
            int width,
            int height,
            @Nullable PlaceLink place,
            @Nullable Path toImport) {
        static Request of(Path workspace, @Nullable String run, @Nullable View view) {
            return new Request(workspace, run, null, List.of(), null, view, null, null, false, null, 0, 0, null, null);
        }
    }

    /** Its message says why there is no window, and what to do. */
    final class Unavailable extends RuntimeException implements HasMessage {
        private final Message text;

        public Unavailable(Message text, @Nullable Throwable cause) {
            super(text.english(), cause);
            this.text = text;
        }

        @Override
        public Message text() {
            return text;
        }

        public static Unavailable noDisplay(@Nullable Throwable cause) {
            return new Unavailable(Message.of("cli.needs_display"), cause);
        }
    }

    boolean hasDisplay();

    /**
     * Returns when the window is closed.
     *
     * @throws Unavailable if it cannot be opened on this machine
     */
    void show(Request request);
}
