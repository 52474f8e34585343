package dev.ridgeline.read.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SourceFacts;
import dev.ridgeline.model.SourceStreams;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.read.io.Decimals;
import dev.ridgeline.result.RidgelineException;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a CSV file, finding columns by name. Errors name the file, the line and the column. */
public final class CsvTable implements Closeable {
    public static final int ABSENT = -1;

    private static final int MAX_CELL_CHARS = 4 << 20;
    private static final int MAX_COLUMNS = 100_000;
    /** A double holds this many; a spreadsheet's scientific form keeps far fewer. */
    private static final int SOUND_DIGITS = 15;

    private static final Pattern THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2}(?:([,.])\\d{3})(?:\\1\\d{3})*");
    private static final Pattern INDEX = Pattern.compile("(?i)(?:NPU:)?(\\d{1,6})(?:[.,]0+)?");
    private static final Pattern ZERO_DECIMALS = Pattern.compile("(?<=\\d)[.,]0+$");
    private static final CsvFactory CSV = factory();

    private final Path file;
    private final CsvShape shape;
    private final CsvParser parser;
    private final List<String> headers;
    private final Map<String, Integer> columnOfName = new HashMap<>();
    private final Map<String, Integer> asked = new HashMap<>();
    private final List<String> cells = new ArrayList<>();
    private long line;
    private boolean cut;
    private boolean atEnd;

    /** @param landmarks column names, of which the header has at least one */
    public CsvTable(Path file, Progress progress, String... landmarks) throws IOException {
        this.file = file;
        this.shape = CsvShape.of(file, List.of(landmarks));
        BufferedReader reader =
                new BufferedReader(new InputStreamReader(SourceStreams.open(file, progress), shape.charset()));
        try {
            reader.mark(1);
            if (reader.read() != '\uFEFF') {
                reader.reset();
            }
            for (int skipped = 0; skipped < shape.headerLine(); skipped++) {
                reader.readLine();
            }
            parser = CSV.createParser(reader);
            parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(shape.separator()));
            readRow();
        } catch (IOException | RuntimeException failure) {
            reader.close();
            throw failure;
        }
        headers = List.copyOf(cells);
        for (int column = 0; column < headers.size(); column++) {
            columnOfName.putIfAbsent(CsvShape.normalize(headers.get(column)), column);
        }
    }

    public List<String> headers() {
        return headers;
    }

    /** The first column that has one of the names, or {@link #ABSENT}. */
    public int column(String... names) {
        for (String name : names) {
            int column =
                    asked.computeIfAbsent(name, unseen -> columnOfName.getOrDefault(CsvShape.normalize(name), ABSENT));
            if (column != ABSENT) {
                return column;
            }
        }
        return ABSENT;
    }

    /** Every column of that name. */
    public int[] columns(String name) {
        return IntStream.range(0, headers.size())
                .filter(column -> CsvShape.normalize(headers.get(column)).equals(CsvShape.normalize(name)))
                .toArray();
    }

    public int requiredColumn(String... names) {
        int column = column(names);
        if (column == ABSENT) {
            throw new RidgelineException("%s, line %d: the header has no column \"%s\". Export the profile again."
                    .formatted(file, shape.headerLine() + 1, names[0]));
        }
        return column;
    }

    /** Moves to the next row that is neither empty nor the header again. */
    public boolean next() throws IOException {
        while (readRow()) {
            if (hasContent() && !cells.equals(headers)) {
                // A short last row without a line end is where the file was cut; its last cell may be half a number.
                cut = cells.size() < headers.size() && !shape.endsInLineBreak() && atEnd;
                return !cut;
            }
        }
        return false;
    }

    /** Where the row begins. */
    public long line() {
        return line;
    }

    /** The row's cells, which may be more or fewer than the headers. */
    public int width() {
        return cells.size();
    }

    /** After the last row: whether one more was begun. */
    public boolean isCut() {
        return cut;
    }

    public boolean endsInLineBreak() {
        return shape.endsInLineBreak();
    }

    /** The trimmed cell; empty if it is missing or {@code N/A}. */
    public String text(int column) {
        String cell = column < 0 || column >= cells.size() ? "" : cells.get(column);
        return cell.length() == 3 && cell.equalsIgnoreCase("N/A") ? "" : cell;
    }

    /** A number that names something, such as a step: {@code 50.0} is {@code 50}. Null if it is missing. */
    public @Nullable String label(int column) {
        String text = text(column);
        return text.isEmpty()
                ? null
                : text.endsWith("0") ? ZERO_DECIMALS.matcher(text).replaceFirst("") : text;
    }

    /** A device's number, also from a cell such as {@code NPU:3}. Null if there is none. */
    public @Nullable Integer index(int column) {
        Matcher number = INDEX.matcher(text(column));
        return number.matches() ? Integer.valueOf(number.group(1)) : null;
    }

    /** After the last row: if the file was cut short, says so, and marks the capture partial. */
    public void reportCut(SourceFacts facts) {
        facts.partial |= cut;
        noteCut(facts);
    }

    /** The same for a file that no total depends on. */
    public void noteCut(SourceFacts facts) {
        if (cut) {
            facts.notes.add(Note.of(
                    facts.partial ? "partial" : "side_file_cut",
                    "%s is cut short at byte %d, in line %d. Every whole row before it is kept. Export or copy the profile again.",
                    file.getFileName(),
                    file.toFile().length(),
                    line));
        }
    }

    /** The cell times ten to the {@code shift}; {@link Unknown#VALUE} if it is missing. */
    public long number(int column, int shift) {
        if (text(column).isEmpty()) {
            return Unknown.VALUE;
        }
        byte[] plain = plainNumber(column).getBytes(ISO_8859_1);
        long value = Decimals.scaled(plain, 0, plain.length, shift);
        if (value == Unknown.VALUE) {
            throw fault(
                    column,
                    plainNumber(column).matches("-?\\d+(\\.\\d*)?") ? "is too large" : "is not a number",
                    "Correct it, or make the file again.");
        }
        return value;
    }

    /** Like {@link #number} for a count, in which a point before three digits is more likely a thousands mark. */
    public long count(int column) {
        if (shape.separator() != ','
                && THOUSANDS.matcher(text(column)).matches()
                && text(column).matches("\\d+[.,]\\d+")) {
            throw fault(column, "could have decimals or a thousands mark", "Save the file without grouping.");
        }
        return number(column, 0);
    }

    /** Like {@link #number}, but refuses a time of which a spreadsheet has kept only the first digits. */
    public long timestamp(int column, int shift) {
        long value = number(column, shift);
        String text = text(column);
        if (value != Unknown.VALUE
                && (text.contains("E") || text.contains("e"))
                && new BigDecimal(plainNumber(column)).precision() < SOUND_DIGITS
                && new BigDecimal(plainNumber(column)).scale() < 0) {
            throw fault(
                    column,
                    "has lost its digits to a spreadsheet's scientific format",
                    "Use the file as the profiler wrote it.");
        }
        return value;
    }

    public RidgelineException fault(int column, String cause, String remedy) {
        String cell = text(column);
        return new RidgelineException("%s, line %d, column \"%s\": \"%s\" %s. %s"
                .formatted(
                        file,
                        line,
                        headers.get(column),
                        cell.length() > 60 ? cell.substring(0, 60) + "…" : cell,
                        cause,
                        remedy));
    }

    @Override
    public void close() throws IOException {
        parser.close();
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
        text = text.replaceAll("[\\s\u00A0\u202F'’]", "");
        int comma = text.lastIndexOf(',');
        int point = text.lastIndexOf('.');
        if (comma >= 0 && point >= 0) {
            return comma > point ? text.replace(".", "").replace(',', '.') : text.replace(",", "");
        }
        if (THOUSANDS.matcher(text).matches()) {
            if (text.indexOf(comma >= 0 ? ',' : '.') != Math.max(comma, point)) {
                return text.replaceAll("[,.]", "");
            } else if (comma >= 0 && shape.separator() == ',') {
                throw fault(
                        column,
                        "could have a decimal comma or a thousands mark",
                        "Save the file with decimal points and without grouping.");
            }
        }
        return text.replace(',', '.');
    }

    private boolean readRow() throws IOException {
        cells.clear();
        try {
            if (atEnd || (parser.currentToken() == null && parser.nextToken() == null)) {
                return false;
            }
            line = (long) shape.headerLine() + parser.currentLocation().getLineNr();
            for (JsonToken token = parser.nextToken();
                    token != null && token != JsonToken.END_ARRAY;
                    token = parser.nextToken()) {
                if (cells.size() == MAX_COLUMNS) {
                    throw new RidgelineException("%s, line %d has more than %d columns, which is Ridgeline's limit."
                            .formatted(file, line, MAX_COLUMNS));
                }
                cells.add(parser.getText().replace('\u00A0', ' ').strip());
            }
            atEnd = parser.nextToken() == null;
            return true;
        } catch (JsonProcessingException malformed) {
            if (!shape.endsInLineBreak()
                    && String.valueOf(malformed.getOriginalMessage()).startsWith("Missing closing quote")) {
                cut = true;
                return false;
            }
            throw new RidgelineException(
                    "%s, line %d cannot be read as CSV (%s). Export or copy the file again."
                            .formatted(file, line, malformed.getOriginalMessage()),
                    malformed);
        }
    }

    private static CsvFactory factory() {
        return CsvFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(MAX_CELL_CHARS)
                        .build())
                .build();
    }
}
