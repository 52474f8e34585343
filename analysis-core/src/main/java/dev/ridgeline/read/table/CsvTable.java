package dev.ridgeline.read.table;

import dev.ridgeline.io.Encodings;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.UserException;
import dev.ridgeline.read.io.DecimalParser;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a CSV file, finding columns by name. Errors name the file, the line and the column. */
public final class CsvTable implements Closeable {
    public static final int ABSENT = -1;

    private static final int MOST_SUMMARY_NOTES = 3;
    /** A double holds this many; a spreadsheet's scientific form keeps far fewer. */
    private static final int SOUND_DIGITS = 15;

    private static final Pattern THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2}(?:([,.])\\d{3})(?:\\1\\d{3})*");
    private static final Pattern INDEX = Pattern.compile("(?i)(?:NPU:)?(\\d{1,6})(?:[.,]0+)?");
    private static final Pattern ZERO_DECIMALS = Pattern.compile("(?<=\\d)[.,]0+$");

    private final Path file;
    private final SourceMetadata facts;
    private final CsvDialect shape;
    private final CsvRows rows;
    public final List<String> headers;
    private final Map<String, Integer> columnOfName = new HashMap<>();
    private final Map<String, Integer> asked = new HashMap<>();
    private final List<String> cells;
    private final SummaryRows summaries = new SummaryRows();
    private int summaryRows;

    private boolean cut;

    private String indexCell = "";
    private @Nullable Integer indexOfCell;

    /**
     * @param facts gives the encoding that the user has named, and takes the notes
     * @param knownColumns column names, of which the header has at least one
     */
    public CsvTable(Path file, SourceMetadata facts, Progress progress, String... knownColumns) throws IOException {
        this.file = file;
        this.facts = facts;
        if (Files.size(file) == 0) {
            throw new UserException("read.empty", file);
        }
        this.shape = CsvDialect.of(file, encodingOf(file, facts), List.of(knownColumns));
        rows = new CsvRows(file, shape, facts, progress);
        cells = rows.cells;
        headers = List.copyOf(cells);
        for (int column = 0; column < headers.size(); column++) {
            columnOfName.putIfAbsent(CsvDialect.normalize(headers.get(column)), column);
        }
    }

    /** For a table that is held in memory. */
    public static CsvTable limitedTo(
            int rows, int mebibytes, Path file, SourceMetadata facts, Progress progress, String... knownColumns)
            throws IOException {
        SourceStreams.requireAtMost(file, rows, mebibytes);
        return new CsvTable(file, facts, progress, knownColumns);
    }

    public static Charset encodingOf(Path file, SourceMetadata facts) throws IOException {
        if (facts.encoding != null) {
            return facts.encoding;
        }
        try (InputStream in = SourceStreams.open(file, Progress.NONE)) {
            return Encodings.detect(in.readNBytes(Encodings.DETECTED_BYTES));
        }
    }

    /** The first column that has one of the names, or {@link #ABSENT}. */
    public int column(String... names) {
        for (String name : names) {
            Integer known = asked.get(name);
            int column = known != null
                    ? known
                    : asked.computeIfAbsent(
                            name, unseen -> columnOfName.getOrDefault(CsvDialect.normalize(name), ABSENT));
            if (column != ABSENT) {
                return column;
            }
        }
        return ABSENT;
    }

    /** Every column of that name. */
    public int[] columns(String name) {
        return IntStream.range(0, headers.size())
                .filter(column -> CsvDialect.normalize(headers.get(column)).equals(CsvDialect.normalize(name)))
                .toArray();
    }

    public int requiredColumn(String... names) {
        int column = column(names);
        if (column == ABSENT) {
            throw new UserException("read.no_column", file, shape.headerLine() + 1, names[0]);
        }
        return column;
    }

    /** Moves to the next row that is not empty, the header again, or a total that a spreadsheet has added. */
    public boolean next() throws IOException {
        while (rows.next()) {
            if (summaries.isSummary(cells)) {
                noteSummaryRow();
            } else if (hasContent() && !isHeader()) {
                // A short last row without a line end is where the file was cut; its last cell may be half a number.
                cut = cells.size() < headers.size() && !endsInLineBreak() && rows.atEnd;
                return !cut;
            }
        }
        cut |= rows.cut;
        return false;
    }

    /** Whether the row starts with a word such as "sum", though it looks like the other rows. */
    boolean isNamedAsSummary() {
        return SummaryRows.isNamedAsOne(cells);
    }

    void noteSummaryRow() {
        if (summaryRows++ < MOST_SUMMARY_NOTES) {
            facts.note(WarningCode.SUMMARY_ROW, "read.summary_row", file.getFileName(), rows.line);
        }
    }

    /** For rows that were left out because they equal an earlier one, as when a table is pasted twice. */
    void noteRepeatedRows(long count) {
        if (count > 0) {
            facts.note(
                    WarningCode.EVENTS_SKIPPED, "read.repeated_rows", file.getFileName(), Message.count(count, "row"));
        }
    }

    /** Where the row begins. */
    public long line() {
        return rows.line;
    }

    /** The row's cells, which may be more or fewer than the headers. */
    public int width() {
        return cells.size();
    }

    /** After the last row: whether one more was begun. */
    public boolean isCut() {
        return cut;
    }

    /** After the last row. */
    public boolean endsInLineBreak() {
        return rows.endsInLineBreak();
    }

    /** The trimmed cell; empty if it is missing or {@code N/A}. */
    public String text(int column) {
        String cell = column < 0 || column >= cells.size() ? "" : cells.get(column);
        return cell.length() <= 4 && (cell.equalsIgnoreCase("N/A") || cell.equalsIgnoreCase("#N/A")) ? "" : cell;
    }

    /** A number that names something, such as a step: {@code 50.0} is {@code 50}. Null if it is missing. */
    public @Nullable String label(int column) {
        String text = text(column);
        return text.isEmpty()
                ? null
                : text.endsWith("0") && !StringUtils.isNumeric(text)
                        ? ZERO_DECIMALS.matcher(text).replaceFirst("")
                        : text;
    }

    /** A device's number, also from a cell such as {@code NPU:3}. Null if there is none. */
    public @Nullable Integer index(int column) {
        if (!text(column).equals(indexCell)) {
            indexCell = text(column);
            Matcher number = INDEX.matcher(indexCell);
            indexOfCell = number.matches() ? Integer.valueOf(number.group(1)) : null;
        }
        return indexOfCell;
    }

    /** After the last row: if the file was cut short, says so, and marks the capture partial. */
    public void reportCut() {
        facts.partial |= cut;
        noteCut();
    }

    /** The same for a file that no total depends on. */
    public void noteCut() {
        if (cut) {
            facts.note(
                    facts.partial ? WarningCode.PARTIAL : WarningCode.SIDE_FILE_CUT,
                    "read.table_cut",
                    file.getFileName(),
                    file.toFile().length(),
                    rows.line);
        }
    }

    /** The cell times ten to the {@code shift}; {@link Missing#VALUE} if it is missing. */
    public long number(int column, int shift) {
        String text = text(column);
        long value = DecimalParser.scaledIfPlain(text, shift);
        if (value != Missing.VALUE || text.isEmpty()) {
            return value;
        }
        value = DecimalParser.scaled(plainNumber(column), shift);
        if (value == Missing.VALUE) {
            throw fault(
                    column,
                    plainNumber(column).matches("-?\\d+(\\.\\d*)?") ? "read.cell.too_large" : "read.cell.not_a_number");
        }
        return value;
    }

    /** Like {@link #number} for a count, in which a point before three digits is more likely a thousands mark. */
    public long count(int column) {
        if (shape.separator() != ','
                && THOUSANDS.matcher(text(column)).matches()
                && text(column).matches("\\d+[.,]\\d+")) {
            throw fault(column, "read.cell.decimals_or_thousands");
        }
        return number(column, 0);
    }

    /** Like {@link #number}, but refuses a time of which a spreadsheet has kept only the first digits. */
    public long timestamp(int column, int shift) {
        long value = number(column, shift);
        String text = text(column);
        if (value != Missing.VALUE
                && (text.indexOf('E') >= 0 || text.indexOf('e') >= 0)
                && new BigDecimal(plainNumber(column)).precision() < SOUND_DIGITS
                && new BigDecimal(plainNumber(column)).scale() < 0) {
            throw fault(column, "read.cell.scientific");
        }
        return value;
    }

    /** An error about one cell. The message of that key continues the sentence with the cause, and adds the remedy. */
    public UserException fault(int column, String key, Object... arguments) {
        String cell = text(column);
        return new UserException(
                "read.cell",
                file,
                rows.line,
                headers.get(column),
                cell.length() > 60 ? cell.substring(0, 60) + "…" : cell,
                Message.of(key, arguments));
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }

    private boolean isHeader() {
        return cells.size() == headers.size()
                && cells.get(0).equalsIgnoreCase(headers.get(0))
                && IntStream.range(0, cells.size())
                        .allMatch(column -> cells.get(column).equalsIgnoreCase(headers.get(column)));
    }

    private boolean hasContent() {
        for (String cell : cells) {
            if (!cell.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** Whether it has no comma, space or apostrophe, and one point at most. */
    private static boolean isPlain(String number) {
        int points = 0;
        for (int at = 0; at < number.length(); at++) {
            char next = number.charAt(at);
            if (next <= '\'' || next == ',' || next > '~') {
                return false;
            }
            points += next == '.' ? 1 : 0;
        }
        return points < 2;
    }

    /** Takes out grouping marks, and makes a decimal comma a point. */
    private String plainNumber(int column) {
        String text = text(column);
        if (isPlain(text)) {
            return text;
        }
        text = Normalizer.normalize(text, Normalizer.Form.NFKC).replaceAll("[\\s\u00A0\u202F'’]", "");
        int comma = text.lastIndexOf(',');
        int point = text.lastIndexOf('.');
        if (comma >= 0 && point >= 0) {
            return comma > point ? text.replace(".", "").replace(',', '.') : text.replace(",", "");
        }
        if (THOUSANDS.matcher(text).matches()) {
            if (text.indexOf(comma >= 0 ? ',' : '.') != Math.max(comma, point)) {
                return text.replaceAll("[,.]", "");
            } else if (comma >= 0 && shape.separator() == ',') {
                throw fault(column, "read.cell.comma_or_thousands");
            }
        }
        return text.replace(',', '.');
    }
}
