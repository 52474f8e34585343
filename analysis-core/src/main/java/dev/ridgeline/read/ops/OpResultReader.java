package dev.ridgeline.read.ops;

import dev.ridgeline.dialect.KitWords;
import dev.ridgeline.model.Failures;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.Units;
import dev.ridgeline.model.ops.OpFile;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.read.table.CsvTable;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a result file, whichever columns it has and in whichever order. */
public final class OpResultReader {
    private static final Pattern OF_A_MODE = Pattern.compile(
            "(dyn|cst|bin|stc)_(?:perf_us|precision|oob_result|block_dim|compile_s|kernel_name|name|tiling_key|tiling_time_us|throughput_gbs)");
    /** The kit's other runners have modes of their own. The golden time is the reference's, and no mode. */
    private static final Pattern TIMED = Pattern.compile("(?!golden)(\\w+)_perf_us");

    private static final String[] LANDMARKS = Stream.of(
                    Stream.of("testcase_name"),
                    ResultRow.STATUSES.stream(),
                    Stream.of("api", "op", "eager_device", "dyn_bin", "cst_bin").map(mode -> mode + "_perf_us"),
                    KitWords.MODES.stream()
                            .flatMap(mode -> Stream.of(
                                            "_perf_us", "_precision", "_oob_result", "_block_dim", "_compile_s")
                                    .map(column -> mode + column)))
            .flatMap(names -> names)
            .toArray(String[]::new);
    private static final int MOST_TOLD = 5;

    private final Path file;
    private final Set<Note> notes = new LinkedHashSet<>();
    private final List<OpResult> results = new ArrayList<>();

    private OpResultReader(Path file) {
        this.file = file;
    }

    /** Whether the file has the header of a case file or a result file. */
    public static boolean accepts(Path file) {
        if (!Files.isRegularFile(file)
                || !String.valueOf(file.getFileName()).matches("(?i).*\\.(csv|tsv|txt)(\\.gz)?")) {
            return false;
        }
        try (CsvTable table = new CsvTable(file, Progress.NONE, LANDMARKS)) {
            return !table.headers().isEmpty();
        } catch (IOException | RidgelineException other) {
            return false;
        }
    }

    /** @throws RidgelineException if it holds no results */
    public static OpFile read(Path file, Progress progress) {
        try (CsvTable table = open(file, progress)) {
            return new OpResultReader(file).readAll(table);
        } catch (IOException failure) {
            throw new RidgelineException(
                    "%s cannot be read (%s). Name the CSV file that the kit wrote."
                            .formatted(file, Failures.reason(failure)),
                    failure);
        }
    }

    private static CsvTable open(Path file, Progress progress) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new RidgelineException("%s %s. Name the CSV file that the kit wrote."
                    .formatted(file, Files.exists(file) ? "is not a file" : "does not exist"));
        }
        try {
            return new CsvTable(file, progress, LANDMARKS);
        } catch (RidgelineException noHeader) {
            throw new RidgelineException(
                    ("%s is no result file of the ops test kit: it has no header with testcase_name or a column such as dyn_perf_us. "
                                    + "Name the file that the kit wrote; from a spreadsheet, save it as CSV.")
                            .formatted(file),
                    noHeader);
        }
    }

    private OpFile readAll(CsvTable table) throws IOException {
        List<String> columns = table.headers().stream()
                .map(header -> header.toLowerCase(Locale.ROOT).replace(' ', '_'))
                .toList();
        List<String> resultColumns = columns.stream()
                .filter(name ->
                        modeOf(name).isPresent() || ResultRow.STATUSES.contains(name) || name.equals("tiling_time_us"))
                .toList();
        if (resultColumns.isEmpty()) {
            throw new RidgelineException(
                    columns.contains("fail_reason")
                            ? "%s comes from --validate, which runs nothing. Run the kit without it.".formatted(file)
                            : "%s has test cases but no results. Run them with `python3 -m ttk kernel -i %s`, and name the file that this writes."
                                    .formatted(file, file.getFileName()));
        }
        List<String> modes = columns.stream()
                .flatMap(name -> modeOf(name).stream())
                .distinct()
                .sorted(Comparator.comparingInt(
                        mode -> KitWords.MODES.contains(mode) ? KitWords.MODES.indexOf(mode) : KitWords.MODES.size()))
                .toList();
        ResultRow row = new ResultRow(table, doubt -> notes.add(new Note("unreadable_number", doubt)));
        CaseReader cases = new CaseReader(row, modes.isEmpty() ? List.of("") : modes, resultColumns);
        try {
            while (table.next()) {
                readRow(row, cases);
            }
            noteEnd(table);
        } catch (RidgelineException malformed) {
            notes.add(new Note("partial", malformed.getMessage() + " The rows before it are kept."));
        }
        noteRepeats(Math.max(1, modes.size()));
        if (results.isEmpty()) {
            throw new RidgelineException(notes.stream()
                    .map(Note::message)
                    .findFirst()
                    .orElse("%s has a header but no rows: no case has finished. See the kit's log.".formatted(file)));
        }
        return new OpFile(file, columns, modes, List.copyOf(results), warnings());
    }

    private void readRow(ResultRow row, CaseReader cases) {
        if (row.hasMoved()) {
            notes.add(Note.of(
                    "row_skipped",
                    "%s, line %d has more cells than the header, so they may have moved and the row is left out. Put quotes around cells with commas.",
                    file,
                    row.line()));
            return;
        } else if (row.isRagged()) {
            notes.add(Note.of(
                    "ragged_row",
                    "%s, line %d has more or fewer cells than the header. They are read from the left.",
                    file,
                    row.line()));
        }
        results.addAll(cases.read());
    }

    private void noteEnd(CsvTable table) {
        if (table.isCut()) {
            notes.add(Note.of(
                    "partial",
                    "%s is cut short in line %d. Every whole row before it is kept. Copy the file again.",
                    file,
                    table.line()));
        } else if (!table.endsInLineBreak() && !results.isEmpty()) {
            notes.add(Note.of(
                    "no_line_end",
                    "%s does not end in a line break, as the kit's files do. If it was cut, its last cell may be incomplete.",
                    file));
        }
    }

    private void noteRepeats(int modes) {
        long repeats = results.size() / modes
                - results.stream().map(result -> result.of().title()).distinct().count();
        if (repeats > 0) {
            notes.add(Note.of(
                    "repeated_cases",
                    "%s repeats case names in %s, as after appending. Summaries and comparisons take each case's last row.",
                    file,
                    Units.count(repeats, "row")));
        }
    }

    private List<Warning> warnings() {
        List<Warning> warnings = new ArrayList<>();
        notes.stream()
                .collect(Collectors.groupingBy(Note::code, LinkedHashMap::new, Collectors.toList()))
                .forEach((code, alike) -> {
                    warnings.addAll(alike.subList(0, Math.min(MOST_TOLD, alike.size())));
                    if (alike.size() > MOST_TOLD) {
                        warnings.add(Note.of(code, "%s has %d more like these.", file, alike.size() - MOST_TOLD));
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
