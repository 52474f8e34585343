package dev.ridgeline.read.ops;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.dialect.OpTestKitStatuses;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.UserException;
import dev.ridgeline.model.ops.OpCase;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpResultFile;
import dev.ridgeline.read.table.CsvTable;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a result file, whichever columns it has and in whichever order. */
public final class OpResultReader {
    private static final Pattern OF_A_MODE = Pattern.compile(
            "(dyn|cst|bin|stc)_(?:perf_us|precision|oob_result|block_dim|compile_s|kernel_name|name|tiling_key|tiling_time_us|throughput_gbs)");
    /** The kit's other runners have modes of their own. The golden time is the reference's, and no mode. */
    private static final Pattern TIMED = Pattern.compile("(?!golden)(\\w+)_perf_us");

    private static final String[] KNOWN_COLUMNS = Stream.of(
                    Stream.of("testcase_name"),
                    ResultRow.STATUSES.stream(),
                    Stream.of("api", "op", "eager_device", "dyn_bin", "cst_bin").map(mode -> mode + "_perf_us"),
                    OpTestKitStatuses.MODES.stream()
                            .flatMap(mode -> Stream.of(
                                            "_perf_us", "_precision", "_oob_result", "_block_dim", "_compile_s")
                                    .map(column -> mode + column)))
            .flatMap(names -> names)
            .toArray(String[]::new);
    private static final int MAX_WARNINGS_PER_CODE = 5;
    private static final int MOST_ROWS = 500_000;
    private static final int MOST_MEBIBYTES = 512;

    private final Path file;
    private final boolean keepsCells;
    private final Set<Note> notes = new LinkedHashSet<>();
    private final List<OpResult> results = new ArrayList<>();
    private final Map<String, OpCase> lastOfTitle = new HashMap<>();

    private OpResultReader(Path file, boolean keepsCells) {
        this.file = file;
        this.keepsCells = keepsCells;
    }

    /** Whether the file has the header of a case file or a result file. */
    public static boolean accepts(Path file, @Nullable Charset encoding) {
        if (!Files.isRegularFile(file)
                || !String.valueOf(file.getFileName()).matches("(?i).*\\.(csv|tsv|txt)(\\.gz)?")) {
            return false;
        }
        try (CsvTable table = new CsvTable(file, SourceMetadata.withEncoding(encoding), Progress.NONE, KNOWN_COLUMNS)) {
            return !table.headers.isEmpty();
        } catch (IOException | RidgelineException other) {
            return false;
        }
    }

    /**
     * @param keepsCells whether each case keeps its whole row, which can take more memory than all else
     * @throws RidgelineException if it holds no results
     */
    public static OpResultFile read(Path file, @Nullable Charset encoding, boolean keepsCells, Progress progress) {
        SourceMetadata facts = SourceMetadata.withEncoding(encoding);
        try (CsvTable table = open(file, facts, progress)) {
            return new OpResultReader(file, keepsCells).readAll(table, facts);
        } catch (IOException failure) {
            throw new UserException("read.ops_unreadable", file, failure);
        }
    }

    private static CsvTable open(Path file, SourceMetadata facts, Progress progress) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new UserException(
                    Files.exists(file)
                            ? Message.of("read.ops.not_a_file", file)
                            : Message.of("read.ops.missing", file));
        }
        SourceStreams.requireAtMost(file, MOST_ROWS, MOST_MEBIBYTES);
        try {
            return new CsvTable(file, facts, progress, KNOWN_COLUMNS);
        } catch (RidgelineException noHeader) {
            throw new UserException(
                    "read.ops_no_header", file, CsvTable.encodingOf(file, facts).name(), noHeader);
        }
    }

    private OpResultFile readAll(CsvTable table, SourceMetadata facts) throws IOException {
        List<String> columns = table.headers.stream()
                .map(header -> header.toLowerCase(Locale.ROOT).replace(' ', '_'))
                .toList();
        List<String> resultColumns = columns.stream()
                .filter(name ->
                        modeOf(name).isPresent() || ResultRow.STATUSES.contains(name) || name.equals("tiling_time_us"))
                .toList();
        if (resultColumns.isEmpty()) {
            throw new UserException(
                    columns.contains("fail_reason")
                            ? Message.of("read.ops_validate", file)
                            : Message.of("read.ops_no_results", file, file.getFileName()));
        }
        List<String> modes = columns.stream()
                .flatMap(name -> modeOf(name).stream())
                .distinct()
                .sorted(Comparator.comparingInt(mode -> OpTestKitStatuses.MODES.contains(mode)
                        ? OpTestKitStatuses.MODES.indexOf(mode)
                        : OpTestKitStatuses.MODES.size()))
                .toList();
        ResultRow row = new ResultRow(table, notes::add);
        CaseReader cases = new CaseReader(table, row, modes.isEmpty() ? List.of("") : modes, resultColumns, keepsCells);
        try {
            while (table.next()) {
                readRow(row, cases);
            }
            noteEnd(table);
        } catch (RidgelineException malformed) {
            notes.add(Note.of(WarningCode.PARTIAL, "read.ops_rows_kept", malformed));
        }
        noteRepeats(Math.max(1, modes.size()));
        if (results.isEmpty()) {
            throw new UserException(
                    notes.stream().map(Note::text).findFirst().orElse(Message.of("read.ops_no_rows", file)));
        }
        notes.addAll(facts.notes);
        List<OpResult> all = Collections.unmodifiableList(results);
        List<OpResult> latest = lastOfTitle.size() * Math.max(1, modes.size()) == all.size()
                ? all
                : all.stream()
                        .filter(result ->
                                requireNonNull(lastOfTitle.get(result.of().title()))
                                                .line()
                                        == result.of().line())
                        .toList();
        return new OpResultFile(file, columns, modes, all, latest, warnings());
    }

    private void readRow(ResultRow row, CaseReader cases) {
        if (row.hasMoved()) {
            notes.add(Note.of(WarningCode.ROW_SKIPPED, "read.ops_row_moved", file, row.line()));
            return;
        } else if (row.isRagged()) {
            notes.add(Note.of(WarningCode.RAGGED_ROW, "read.ops_ragged", file, row.line()));
        }
        List<OpResult> modes = cases.read();
        results.addAll(modes);
        lastOfTitle.put(modes.get(0).of().title(), modes.get(0).of());
    }

    private void noteEnd(CsvTable table) {
        if (table.isCut()) {
            notes.add(Note.of(WarningCode.PARTIAL, "read.ops_cut", file, table.line()));
        } else if (!table.endsInLineBreak() && !results.isEmpty()) {
            notes.add(Note.of(WarningCode.NO_LINE_END, "read.ops_no_line_end", file));
        }
    }

    private void noteRepeats(int modes) {
        int repeats = results.size() / modes - lastOfTitle.size();
        if (repeats > 0) {
            notes.add(Note.of(WarningCode.REPEATED_CASES, "read.ops_repeats", file, Message.count(repeats, "row")));
        }
    }

    private List<Warning> warnings() {
        List<Warning> warnings = new ArrayList<>();
        Lists.groupBy(notes, Note::kind).forEach((code, alike) -> {
            warnings.addAll(alike.subList(0, Math.min(MAX_WARNINGS_PER_CODE, alike.size())));
            if (alike.size() > MAX_WARNINGS_PER_CODE) {
                warnings.add(Note.of(code, "read.ops_more", file, alike.size() - MAX_WARNINGS_PER_CODE));
            }
        });
        return warnings;
    }

    private static Optional<String> modeOf(String column) {
        return Stream.of(TIMED, OF_A_MODE)
                .map(pattern -> pattern.matcher(column))
                .filter(Matcher::matches)
                .map(name -> name.group(1))
                .findFirst();
    }
}
