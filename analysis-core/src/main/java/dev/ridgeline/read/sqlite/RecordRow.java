package dev.ridgeline.read.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.batch.LittleEndianLongs;
import dev.ridgeline.model.Missing;
import dev.ridgeline.read.io.DecimalParser;
import java.sql.SQLException;
import java.util.Arrays;

/** A row in SQLite's record format: a header with each cell's serial type, and then the cells. It is refilled for every row. */
final class RecordRow extends DatabaseRow {
    /** In place of a column's position: the table lacks it, or it is another name of the row id. */
    static final int ABSENT = -1;

    static final int ROW_ID = -2;

    /** Reads the current row's cell through SQLite, for the rare value whose conversion has rules of its own. */
    interface Converter {
        Object cell(long rowId, int asked, Class<?> type) throws SQLException;
    }

    private static final int NULL = 0;
    private static final int REAL = 7;
    private static final int ZERO = 8;
    private static final int FIRST_STRING = 12;
    private static final int[] SIZES = {0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0};
    private static final int MOST_DIGITS = 19;

    private final int[] positions;
    private final boolean[] areReal;
    private final Converter converter;
    private final int[] types;
    private final int[] starts;
    private byte[] bytes = new byte[0];
    private long rowId;
    private int asked;
    private int type;
    private int start;

    /** @param areReal by asked column: whether its whole numbers are reals that SQLite has stored short */
    RecordRow(int[] positions, boolean[] areReal, Converter converter) {
        this.positions = positions;
        this.areReal = areReal;
        this.converter = converter;
        types = new int[Arrays.stream(positions).reduce(ABSENT, Math::max) + 1];
        starts = new int[types.length];
    }

    /** Returns false if the header does not fit the record. */
    boolean set(long id, byte[] record, int from, int length) {
        bytes = record;
        rowId = id;
        asked = -1;
        int at = Varints.end(record, from);
        long headerEnd = from + Varints.value(record, from);
        long cell = headerEnd;
        if (headerEnd < at || headerEnd > from + length) {
            return false;
        }
        for (int column = 0; column < types.length; column++) {
            // A column that was added later is missing from older rows.
            long serial = at < headerEnd ? record[at++] : NULL;
            if (serial < 0) {
                serial = Varints.value(record, at - 1) & Integer.MAX_VALUE;
                at = Varints.end(record, at - 1);
            }
            types[column] = (int) serial;
            starts[column] = (int) cell;
            cell += sizeOf((int) serial);
        }
        return cell <= from + length;
    }

    @Override
    long number() throws SQLException {
        if (advance() == ROW_ID) {
            return rowId;
        }
        return type == NULL
                ? Missing.VALUE
                : isInteger() ? integer() : type == REAL ? (long) Double.longBitsToDouble(integer()) : digits();
    }

    @Override
    double real() throws SQLException {
        if (advance() == ROW_ID) {
            return (double) rowId;
        }
        return type == NULL
                ? Double.NaN
                : isInteger()
                        ? (double) integer()
                        : type == REAL
                                ? Double.longBitsToDouble(integer())
                                : (Double) converter.cell(rowId, asked, Double.class);
    }

    @Override
    String text() throws SQLException {
        if (advance() == ROW_ID) {
            return Long.toString(rowId);
        } else if (type >= FIRST_STRING) {
            return new String(bytes, start, sizeOf(type), UTF_8);
        }
        return type == NULL
                ? ""
                : isInteger() && !areReal[asked]
                        ? Long.toString(integer())
                        : (String) converter.cell(rowId, asked, String.class);
    }

    private int advance() {
        int position = positions[++asked];
        type = position < 0 ? NULL : types[position];
        start = position < 0 ? 0 : starts[position];
        return position;
    }

    private boolean isInteger() {
        return type < FIRST_STRING && type != REAL;
    }

    private long integer() {
        return type >= ZERO
                ? type & 1
                : Long.reverseBytes(LittleEndianLongs.get(bytes, start)) >> (Byte.SIZE * (Long.BYTES - SIZES[type]));
    }

    /** The framework's times are text. */
    private long digits() throws SQLException {
        int size = sizeOf(type);
        long value = size > MOST_DIGITS ? -1 : DecimalParser.digits(bytes, start, start + size);
        return value >= 0 ? value : (Long) converter.cell(rowId, asked, Long.class);
    }

    private static int sizeOf(int serial) {
        return serial < FIRST_STRING ? SIZES[serial] : (serial - FIRST_STRING) / 2;
    }
}
