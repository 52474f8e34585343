package dev.ridgeline.discover;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.dialect.TorchNames;
import dev.ridgeline.dialect.TraceEventNames;
import dev.ridgeline.io.DamagedFileException;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.result.RidgelineException;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a file is from its first bytes. It looks for typical words, so damage to the first event does no harm.
 */
final class FormatDetector {
    private static final int FIRST_BYTES = 512;
    private static final int TAR_MAGIC_OFFSET = 257;
    private static final int HEAD_BYTES = 256 * 1024;

    private static final Pattern EVENT = Pattern.compile("\"ph\"\\s*:\\s*\"\\w\"");
    private static final Pattern EVENT_PLACE = Pattern.compile("\"(?:ts|pid)\"\\s*:");
    private static final Pattern PROFILE_TABLE = Pattern.compile(
            "CREATE TABLE (?:IF NOT EXISTS )?\"?(?:STRING_IDS|COMPUTE_TASK_INFO|PYTORCH_API|CANN_API|COMMUNICATION_OP|ENUM_API_TYPE)\\b");
    private static final Pattern DISTRIBUTED =
            Pattern.compile("\"distributedInfo\"\\s*:\\s*\\{[^{}]{0,2000}?\"rank\"\\s*:\\s*(\\d{1,9})");
    private static final Pattern UNIX_MICROS = Pattern.compile("\"ts\"\\s*:\\s*\"?([12]\\d{9})\\d{6}\\D");
    private static final Pattern KNOWN_TRACE_NAME = Pattern.compile(".*\\.pt\\.trace\\.json");

    private static final Pattern HOST_PROCESS =
            Pattern.compile("\"(?:cpu_op|user_annotation)\"[^{}]{0,500}?\"pid\"\\s*:\\s*(\\d+)");
    private static final Pattern STEP = Pattern.compile("\"" + TorchNames.STEP_PREFIX + "(\\d+)");

    private FormatDetector() {}

    /** The capture that a file is on its own, if it is one. */
    static Optional<CaptureSource> captureOf(Path file) throws IOException {
        boolean namedAsTrace =
                KNOWN_TRACE_NAME.matcher(FolderListing.plainName(file)).matches();
        String head;
        try {
            head = head(file);
        } catch (IOException | RidgelineException unreadable) {
            if (!namedAsTrace) {
                throw new DamagedFileException("common.embedded", unreadable);
            }
            head = "";
        }
        SourceFormat format = formatOf(head, namedAsTrace);
        if (format == null) {
            return Optional.empty();
        }
        SourceMetadata facts = new SourceMetadata();
        Matcher rank = DISTRIBUTED.matcher(head);
        facts.rank = rank.find() ? Integer.valueOf(rank.group(1)) : null;
        facts.recordedAt = timeIn(head);
        if (format == SourceFormat.KINETO) {
            facts.process = HOST_PROCESS
                    .matcher(head)
                    .results()
                    .map(found -> found.group(1))
                    .findFirst()
                    .orElse(null);
            facts.firstStep = STEP.matcher(head)
                    .results()
                    .map(found -> found.group(1))
                    .findFirst()
                    .orElse(null);
        }
        facts.standsAlone = format == SourceFormat.TRACE_EVENT;
        FileRole fileRole = switch (format) {
            case KERNEL_CSV, MSPROF_CSV -> FileRole.KERNEL_TABLE;
            case MEMORY_CSV ->
                headerIn(head).contains("allocation time(us)") ? FileRole.MEMORY_BLOCKS : FileRole.MEMORY_TOTALS;
            default -> format.isDatabase() ? FileRole.DATABASE : FileRole.TIMELINE;
        };
        return Optional.of(new CaptureSource(file, format, Map.of(fileRole, List.of(file)), facts));
    }

    /** Whether the start of the file holds that text; false if it cannot be read. */
    static boolean startContains(Path file, String text) {
        return headOrNothing(file).contains(text);
    }

    /** When a trace was recorded, if its first events say. */
    static @Nullable Instant timeOf(Path trace) {
        return timeIn(headOrNothing(trace));
    }

    static boolean isArchive(Path file) {
        try (InputStream in = SourceStreams.open(file, Progress.NONE)) {
            String head = new String(in.readNBytes(FIRST_BYTES), ISO_8859_1);
            return head.startsWith("PK\3\4") || head.startsWith("ustar", TAR_MAGIC_OFFSET);
        } catch (IOException | RidgelineException unreadable) {
            return false;
        }
    }

    static boolean isAscendTrace(Path file) {
        SourceFormat format = formatOf(headOrNothing(file), false);
        return format == SourceFormat.TORCH_NPU_TEXT || format == SourceFormat.MSPROF_JSON;
    }

    private static @Nullable SourceFormat formatOf(String head, boolean namedAsTrace) {
        if (head.startsWith("SQLite format 3")) {
            return !PROFILE_TABLE.matcher(head).find()
                    ? null
                    : head.contains("PYTORCH_API") ? SourceFormat.TORCH_NPU_DB : SourceFormat.MSPROF_DB;
        }
        boolean isObject = head.startsWith("{") && head.contains("\"traceEvents\"");
        boolean inLines = TraceEventNames.startsWithEvent(head);
        if (namedAsTrace
                || (isObject && head.contains("\"schemaVersion\""))
                || ((isObject || inLines) && TraceEventNames.showsKineto(head))) {
            return SourceFormat.KINETO;
        }
        if (isObject
                || ((inLines || head.startsWith("["))
                        && EVENT.matcher(head).find()
                        && EVENT_PLACE.matcher(head).find())) {
            return head.contains("\"Fwd thread id\"")
                    ? SourceFormat.TORCH_NPU_TEXT
                    : head.contains("\"Ascend Hardware\"") ? SourceFormat.MSPROF_JSON : SourceFormat.TRACE_EVENT;
        }
        return tableFormatOf(head);
    }

    private static @Nullable SourceFormat tableFormatOf(String head) {
        String header = headerIn(head);
        if (header.contains("allocation time(us)")
                || (header.contains("timestamp(us)") && header.contains("total allocated("))) {
            return SourceFormat.MEMORY_CSV;
        }
        if (header.contains("accelerator core") && header.contains("start time(us)")) {
            return SourceFormat.KERNEL_CSV;
        }
        return header.contains("op name") && header.contains("task start time(us)") ? SourceFormat.MSPROF_CSV : null;
    }

    private static String headerIn(String head) {
        return head.lines().findFirst().orElse("").toLowerCase(Locale.ROOT);
    }

    private static @Nullable Instant timeIn(String head) {
        Matcher time = UNIX_MICROS.matcher(head);
        return time.find() ? Instant.ofEpochSecond(Long.parseLong(time.group(1))) : null;
    }

    private static String headOrNothing(Path file) {
        try {
            return head(file);
        } catch (IOException | RidgelineException unreadable) {
            return "";
        }
    }

    /** Most files are neither JSON nor a database, and only their first bytes are read. */
    private static String head(Path file) throws IOException {
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        try (InputStream in = SourceStreams.openAsUtf8(file, Progress.NONE)) {
            byte[] piece = new byte[FIRST_BYTES];
            for (int count = in.read(piece); count >= 0 && head.size() < HEAD_BYTES; count = in.read(piece)) {
                head.write(piece, 0, count);
                if (piece.length == FIRST_BYTES && head.size() >= FIRST_BYTES) {
                    if (!text(head).matches("(?s)(?:[\\[{]|SQLite).*|")) {
                        break;
                    }
                    piece = new byte[HEAD_BYTES];
                }
            }
        } catch (EOFException cut) {
            // What came before the cut is enough to go by, if anything did.
            if (head.size() == 0) {
                throw cut;
            }
        }
        return text(head);
    }

    private static String text(ByteArrayOutputStream bytes) {
        String text = bytes.toString(UTF_8);
        return (text.startsWith("\uFEFF") ? text.substring(1) : text).stripLeading();
    }
}
