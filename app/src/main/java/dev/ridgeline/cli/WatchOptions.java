package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.ingest.FolderWatch;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Importing again and again while a job writes. */
final class WatchOptions {
    private static final double USUAL_SETTLE_SECONDS = 30;
    private static final long MOST_BETWEEN_LOOKS_NS = 5_000_000_000L;

    @Option(names = "--watch", descriptionKey = "import.watch")
    boolean watches;

    @Option(names = "--settle", paramLabel = "SECONDS", descriptionKey = "import.settle")
    private @Nullable Double settleSeconds;

    @Option(names = "--stop-after", paramLabel = "SECONDS", descriptionKey = "import.stop-after")
    private @Nullable Double idleSeconds;

    boolean suits(List<Path> paths) {
        return Stream.of(settleSeconds, idleSeconds).allMatch(seconds -> seconds == null || (watches && seconds > 0))
                && (!watches || paths.stream().allMatch(Files::isDirectory));
    }

    /** Returns the last state of each source. */
    Report<CaptureImport> follow(
            List<Path> folders, CommandContext context, Function<FolderWatch, Report<CaptureImport>> batch)
            throws IOException {
        Duration settle = durationOf(requireNonNullElse(settleSeconds, USUAL_SETTLE_SECONDS));
        FolderWatch watch = new FolderWatch(folders, context.workspace().root, settle, System.nanoTime());
        context.console.tell("cli.watching", folders, Message.duration(settle.toNanos()));
        Map<Path, List<CaptureImport>> rows = new LinkedHashMap<>();
        Set<Warning> warnings = new LinkedHashSet<>();
        do {
            if (watch.look(System.nanoTime())) {
                Report<CaptureImport> report = batch.apply(watch);
                rows.putAll(Lists.groupBy(report.rows(), CaptureImport::path));
                warnings.addAll(report.warnings());
                report.rows().stream()
                        .filter(row -> row.status() != ImportStatus.CACHED)
                        .forEach(row -> context.console.tell(
                                row.run() == null
                                        ? Message.of("common.embedded", row)
                                        : Message.of("cli.watched", row.run(), row.path())));
            }
            LockSupport.parkNanos(Math.min(MOST_BETWEEN_LOOKS_NS, settle.toNanos() / 3));
        } while (idleSeconds == null || watch.idleAt(System.nanoTime()).compareTo(durationOf(idleSeconds)) < 0);
        return new RowReport<>(rows.values().stream().flatMap(List::stream).toList(), List.copyOf(warnings));
    }

    private static Duration durationOf(double seconds) {
        return Duration.ofNanos(Math.round(seconds * 1e9));
    }
}
