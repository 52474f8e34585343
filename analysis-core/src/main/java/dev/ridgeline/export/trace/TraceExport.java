package dev.ridgeline.export.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.io.AtomicFiles;
import dev.ridgeline.io.OutputErrors;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.StoredRun.Member;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.SliceLookup;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time of some of a run's captures, to be written for other tools. A slice that reaches into it is written whole.
 *
 * @param span from the run's origin; null for everything
 */
public record TraceExport(
        StoredRun run, List<Member> members, @Nullable TimeSpan span) {
    /** How a time range is written. */
    public enum Format {
        /** Trace-event JSON. */
        JSON,
        ARROW,
        CSV;

        /** By a file's extension; JSON if it has none. */
        public static Optional<Format> of(String fileName) {
            return Arrays.stream(values())
                    .filter(format -> fileName.toUpperCase(Locale.ROOT).endsWith("." + format.name()))
                    .findFirst()
                    .or(() -> Optional.of(JSON).filter(usual -> !fileName.contains(".")));
        }
    }

    /**
     * One capture's part.
     *
     * @param span on the capture's clock
     * @param shiftNs added to the capture's times, it gives positions from the run's origin
     */
    record CaptureRange(Member member, CaptureTimeline timeline, SliceLookup lookup, TimeSpan span, long shiftNs) {
        boolean holds(int slice) {
            TimeSpan own = timeline.spanOf(slice);
            return own.startNs() < span.endNs() && (own.endNs() > span.startNs() || own.startNs() >= span.startNs());
        }
    }

    /** Returns how many slices were written. An existing file is replaced only by a whole one. */
    public long writeTo(Path file, Format format, Progress progress) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                return write(file, format, progress);
            }
            return AtomicFiles.replace(file, unfinished -> write(unfinished, format, progress));
        } catch (IOException failure) {
            throw OutputErrors.cannotWrite(file, failure);
        }
    }

    /** For the formats that are text. */
    public long writeTo(Writer out, Format format, Progress progress) throws IOException {
        long slices = format == Format.JSON
                ? new TraceEventWriter(this, out).write(progress)
                : SliceTableExport.writeCsv(this, out, progress);
        out.flush();
        return slices;
    }

    CaptureRange open(Member member) {
        CaptureTimeline timeline = new CaptureTimeline(member.open());
        long shiftNs = member.clockOffsetNs() - run.originNs();
        return new CaptureRange(
                member,
                timeline,
                new SliceLookup(timeline),
                span == null ? new TimeSpan(Long.MIN_VALUE, Long.MAX_VALUE) : span.shifted(-shiftNs),
                shiftNs);
    }

    private long write(Path file, Format format, Progress progress) throws IOException {
        if (format == Format.ARROW) {
            return SliceTableExport.writeArrow(this, file, progress);
        }
        try (Writer out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8))) {
            return writeTo(out, format, progress);
        }
    }
}
