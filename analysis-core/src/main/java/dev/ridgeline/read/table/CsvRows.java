package dev.ridgeline.read.table;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.ridgeline.io.ParseFaults;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.UserException;
import dev.ridgeline.text.WarningCode;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Splits a CSV file into rows of trimmed cells, from its header on. */
final class CsvRows implements Closeable {
    private static final char NO_BREAK_SPACE = '\u00A0';
    private static final char UNDECODABLE = '\uFFFD';
    private static final int MAX_CELL_CHARS = 4 << 20;
    private static final int MAX_COLUMNS = 100_000;
    private static final int READ_BYTES = 128 * 1024;
    private static final CsvFactory CSV = CsvFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(MAX_CELL_CHARS)
                    .build())
            .build();

    /** Of the current row. */
    final List<String> cells = new ArrayList<>();

    /** Where it begins. */
    long line;

    /** Whether it is the last. */
    boolean atEnd;

    /** Whether the file ends inside quotes, in the middle of a line. */
    boolean cut;

    private final Path file;
    private final SourceMetadata facts;
    private final CsvDialect shape;
    private final CsvParser parser;
    private boolean undecodable;

    /** Whether any beyond ASCII was read so far. Until then no cell need be searched for one. */
    private boolean hasOddCharacters;

    private char lastRead = '\n';

    /** It starts on the header. */
    CsvRows(Path file, CsvDialect shape, SourceMetadata facts, Progress progress) throws IOException {
        this.file = file;
        this.shape = shape;
        this.facts = facts;
        BufferedReader reader =
                new BufferedReader(new InputStreamReader(
                        new BufferedInputStream(SourceStreams.open(file, progress), READ_BYTES), shape.charset())) {
                    @Override
                    public int read(char[] buffer, int offset, int length) throws IOException {
                        int count = super.read(buffer, offset, length);
                        lastRead = count > 0 ? buffer[offset + count - 1] : lastRead;
                        hasOddCharacters = hasOddCharacters || !isAscii(buffer, offset, count);
                        return count;
                    }
                };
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
            next();
        } catch (IOException | RuntimeException failure) {
            reader.close();
            throw failure;
        }
    }

    boolean next() throws IOException {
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
                    throw new UserException("read.too_many_columns", file, line, MAX_COLUMNS);
                }
                cells.add((hasOddCharacters ? withoutOddCharacters(parser.getText()) : parser.getText()).strip());
            }
            atEnd = parser.nextToken() == null;
            return true;
        } catch (JsonProcessingException malformed) {
            if (!endsInLineBreak()
                    && String.valueOf(malformed.getOriginalMessage()).startsWith("Missing closing quote")) {
                cut = true;
                return false;
            }
            throw malformed instanceof StreamConstraintsException
                    ? new UserException("read.cell_limit", file, line, MAX_CELL_CHARS)
                    : new UserException("read.invalid_csv", file, line, ParseFaults.causeOf(malformed), malformed);
        }
    }

    boolean endsInLineBreak() {
        return lastRead == '\n' || lastRead == '\r';
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }

    private String withoutOddCharacters(String cell) {
        if (!undecodable && cell.indexOf(UNDECODABLE) >= 0) {
            undecodable = true;
            facts.note(
                    WarningCode.UNDECODABLE_BYTES,
                    "read.undecodable",
                    file.getFileName(),
                    line,
                    shape.charset().name());
        }
        return cell.replace(NO_BREAK_SPACE, ' ');
    }

    /** Without a branch, so that the compiler can take many at once. */
    private static boolean isAscii(char[] text, int from, int count) {
        int bits = 0;
        for (int at = from; at < from + count; at++) {
            bits |= text[at];
        }
        return bits < 0x80;
    }
}
