package dev.ridgeline.read.sqlite;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.sql.SQLException;
import org.sqlite.core.Codes;
import org.sqlite.core.DB;

/**
 * Walks an ordinary table's b-tree in the order of its row ids, as "Database File Format" in SQLite's manual lays it out. That
 * saves a native call for every cell. SQLite still opens and locks the file, reads its schema, and runs every join.
 */
final class TablePages {
    /** @param usableBytes of a page, without what is reserved at its end */
    record PagedFile(FileChannel channel, int pageBytes, int usableBytes, long pages) {}

    private static final int INTERIOR = 5;
    private static final int LEAF = 13;
    private static final int MOST_LEVELS = 20;

    /** The size of the largest page, too. */
    private static final int AHEAD_BYTES = 64 * 1024;

    /** Room for the varints and the whole words that are read at the end of a damaged page. */
    private static final int PADDING = 32;

    private final PagedFile file;
    private final RecordRow row;
    private final SourceDatabase.RowHandler handler;
    private final byte[][] pageOfLevel = new byte[MOST_LEVELS + 1][0];
    private byte[] joined = new byte[0];

    /** The pages that were read last, and where in the file they start. */
    private final ByteBuffer ahead = ByteBuffer.allocate(AHEAD_BYTES).limit(0);

    private long aheadStart;

    /** A sound tree visits no page twice, which ends a walk through one that has a cycle. */
    private long pagesLeft;

    TablePages(PagedFile file, RecordRow row, SourceDatabase.RowHandler handler) {
        this.file = file;
        this.row = row;
        this.handler = handler;
        this.pagesLeft = file.pages;
    }

    void scan(long root, long firstRow, long lastRow) throws SQLException, IOException {
        walk(root, 0, firstRow, lastRow);
    }

    private void walk(long number, int level, long firstRow, long lastRow) throws SQLException, IOException {
        require(level < MOST_LEVELS);
        byte[] page = read(number, level);
        int cells = twoBytes(page, 3);
        int pointers = page[0] == LEAF ? 8 : 12;
        require((page[0] == LEAF || page[0] == INTERIOR) && pointers + 2 * cells <= file.usableBytes);
        for (int index = 0; index < cells; index++) {
            int cell = twoBytes(page, pointers + 2 * index);
            require(cell >= pointers + 2 * cells && cell < file.usableBytes);
            // In an interior page, that is the highest row id of the child before it.
            long rowId = Varints.value(page, page[0] == LEAF ? Varints.end(page, cell) : cell + Integer.BYTES);
            if (page[0] == INTERIOR && rowId >= firstRow) {
                walk(fourBytes(page, cell), level + 1, firstRow, lastRow);
            } else if (rowId >= firstRow && rowId <= lastRow) {
                visit(page, cell, rowId);
            }
            if (rowId > lastRow) {
                return;
            }
        }
        if (page[0] == INTERIOR) {
            walk(fourBytes(page, 8), level + 1, firstRow, lastRow);
        }
    }

    private void visit(byte[] page, int cell, long rowId) throws SQLException, IOException {
        long length = Varints.value(page, cell);
        int start = Varints.end(page, Varints.end(page, cell));
        require(length > 0);
        if (length <= file.usableBytes - 35) {
            require(start + length <= file.usableBytes && row.set(rowId, page, start, (int) length));
        } else {
            join(page, start, length);
            require(row.set(rowId, joined, 0, (int) length));
        }
        handler.accept(row);
    }

    /** A long record goes on in a chain of pages, each of which starts with the next one's number. */
    private void join(byte[] page, int start, long length) throws SQLException, IOException {
        if (length > SourceDatabase.MAX_VALUE_BYTES) {
            throw DB.newSQLException(Codes.SQLITE_TOOBIG, "a row is too long");
        }
        int room = file.usableBytes - Integer.BYTES;
        int least = (file.usableBytes - 12) * 32 / 255 - 23;
        int filled = (int) (least + (length - least) % room);
        filled = filled <= file.usableBytes - 35 ? filled : least;
        require(start + filled <= room);
        joined = ByteArrays.grow(joined, (int) length + PADDING, 0);
        System.arraycopy(page, start, joined, 0, filled);
        for (long next = fourBytes(page, start + filled); filled < length; filled += room) {
            byte[] more = read(next, MOST_LEVELS);
            System.arraycopy(more, Integer.BYTES, joined, filled, (int) Math.min(room, length - filled));
            next = fourBytes(more, 0);
        }
    }

    /** The first page is the schema's. */
    private byte[] read(long number, int level) throws SQLException {
        require(number > 1 && number <= file.pages && pagesLeft-- > 0);
        pageOfLevel[level] = ByteArrays.ensureCapacity(pageOfLevel[level], file.pageBytes + PADDING, 0);
        long start = (number - 1) * file.pageBytes;
        try {
            if (start < aheadStart || start + file.pageBytes > aheadStart + ahead.limit()) {
                readAhead(start);
            }
            ahead.get((int) (start - aheadStart), pageOfLevel[level], 0, file.pageBytes);
        } catch (IOException unreadable) {
            throw DB.newSQLException(Codes.SQLITE_IOERR, unreadable.toString());
        }
        return pageOfLevel[level];
    }

    /** A table that was written in one go has its pages in a row. Elsewhere only the one page is read. */
    private void readAhead(long start) throws SQLException, IOException {
        boolean goesOn = start >= aheadStart && start <= aheadStart + ahead.limit() + file.pageBytes;
        aheadStart = start;
        ahead.clear().limit(goesOn ? AHEAD_BYTES : file.pageBytes);
        while (ahead.position() < file.pageBytes) {
            require(file.channel.read(ahead, start + ahead.position()) >= 0);
        }
        ahead.flip();
    }

    private static int twoBytes(byte[] page, int at) {
        return (page[at] & 0xFF) << 8 | (page[at + 1] & 0xFF);
    }

    private static long fourBytes(byte[] page, int at) {
        return (long) twoBytes(page, at) << 16 | twoBytes(page, at + 2);
    }

    private static void require(boolean isSound) throws SQLException {
        if (!isSound) {
            throw DB.newSQLException(Codes.SQLITE_CORRUPT, "a page of a table is malformed");
        }
    }
}
