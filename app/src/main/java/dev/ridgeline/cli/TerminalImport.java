package dev.ridgeline.cli;

import dev.ridgeline.ImportListener;
import dev.ridgeline.ImportOptions;
import dev.ridgeline.ingest.BatchCallbacks;
import dev.ridgeline.ingest.BatchImport;
import dev.ridgeline.ingest.BatchSettings;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.text.Message;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** An import from the command line: a progress bar if someone is watching, and a clean stop on Ctrl+C. */
final class TerminalImport implements ImportListener {
    private static final int BAR_WIDTH = 79;
    private static final int REDRAW_MS = 200;
    private static final long SHOW_AFTER_NS = 300_000_000;
    private static final int CLEAN_UP_SECONDS = 20;

    private final Console console;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final long startNs = System.nanoTime();
    private final AtomicLong doneBytes = new AtomicLong();
    private volatile long allBytes;
    private volatile boolean cancelled;
    private volatile @Nullable ProgressBar bar;

    private TerminalImport(Console console) {
        this.console = console;
    }

    static Report<CaptureImport> run(CommandContext context, List<Path> paths, ImportOptions options) {
        return watched(context, listener -> context.ridgeline().importPaths(paths, options.withListener(listener)));
    }

    /** For what the offered API does not cover. */
    static Report<CaptureImport> run(CommandContext context, List<Path> paths, BatchSettings settings) {
        return watched(
                context,
                listener -> new BatchImport(
                                context.workspace(),
                                settings,
                                new BatchCallbacks(
                                        listener::planned,
                                        listener::started,
                                        listener::advanced,
                                        listener::finished,
                                        listener::isCancelled))
                        .run(paths));
    }

    private static Report<CaptureImport> watched(
            CommandContext context, Function<ImportListener, Report<CaptureImport>> batch) {
        TerminalImport listener = new TerminalImport(context.console);
        Thread onInterrupt = new Thread(listener::cancelAndWait);
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        try {
            return batch.apply(listener);
        } finally {
            listener.end(onInterrupt);
        }
    }

    @Override
    public void started(int sources, long bytes) {
        allBytes = bytes;
    }

    /** A short import shows no bar. */
    private synchronized void showBarIfLong() {
        if (bar == null && System.nanoTime() - startNs > SHOW_AFTER_NS && console.interactive()) {
            bar = new ProgressBarBuilder()
                    .setTaskName(console.inWords(Message.of("cli.importing")))
                    .setInitialMax(Math.max(1, allBytes))
                    .setUnit("MB", 1_000_000)
                    .showSpeed()
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REDRAW_MS)
                    .setConsumer(new DelegatingProgressBarConsumer(this::draw, BAR_WIDTH))
                    .build();
        }
    }

    @Override
    public void advanced(Path source, long bytes) {
        long done = doneBytes.addAndGet(bytes);
        showBarIfLong();
        ProgressBar shown = bar;
        if (shown != null) {
            shown.stepTo(done);
        }
    }

    @Override
    public boolean isCancelled() {
        return cancelled;
    }

    private synchronized void draw(String line) {
        if (ended.getCount() > 0) {
            console.err().print("\r" + line);
            console.err().flush();
        }
    }

    private void end(Thread onInterrupt) {
        ProgressBar shown = bar;
        if (shown != null) {
            shown.close();
        }
        synchronized (this) {
            if (shown != null) {
                draw(" ".repeat(BAR_WIDTH) + "\r");
            }
            if (cancelled) {
                console.tell("cli.cancelled");
            }
            ended.countDown();
        }
        try {
            Runtime.getRuntime().removeShutdownHook(onInterrupt);
        } catch (IllegalStateException alreadyRunning) {
            // The process is ending, which is what the hook is for.
        }
    }

    /** Holds the process until the import has deleted its temporary files. */
    private void cancelAndWait() {
        cancelled = true;
        try {
            ended.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException impatient) {
            Thread.currentThread().interrupt();
        }
    }
}
