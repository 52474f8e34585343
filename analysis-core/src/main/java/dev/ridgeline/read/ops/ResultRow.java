package dev.ridgeline.read.ops;

import dev.ridgeline.dialect.OpTestKitStatuses;
import dev.ridgeline.model.Note;
import dev.ridgeline.read.table.CsvTable;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The row that a table is at, by column name. Old files have any number of cells under a PMU heading, so later columns count from the right. */
final class ResultRow {
    static final List<String> STATUSES =
            List.of("perf_status", "precision_status", "memory_oob_status", "deterministic_status");

    private static final Pattern NUMERIC = Pattern.compile("[-+]?[\\d.][\\d.,'’\\s\u202F]*(?:[eE][-+]?\\d+)?");

    private static final Pattern LIST = Pattern.compile("[^.]*,[^.]*,[^.]*");

    private final CsvTable table;
    private final Consumer<Note> notes;
    private final int headed;
    private final int firstPmu;
    private final int lastPmu;

    /** @param notes hears of each cell that cannot be read */
    ResultRow(CsvTable table, Consumer<Note> notes) {
        this.table = table;
        this.notes = notes;
        List<String> headers = table.headers;
        headed = IntStream.range(0, headers.size())
                        .filter(column -> !headers.get(column).isEmpty())
                        .max()
                        .orElse(-1)
                + 1;
        IntSummaryStatistics pmu = IntStream.range(0, headed)
                .filter(column -> headers.get(column).toLowerCase(Locale.ROOT).endsWith("_pmu"))
                .summaryStatistics();
        firstPmu = pmu.getMin();
        lastPmu = pmu.getMax();
    }

    long line() {
        return table.line();
    }

    /** Whether its cells are more or fewer than the headings, for no reason that we know. */
    boolean isRagged() {
        return lastPmu < 0
                && (table.width() < headed
                        || table.width() > table.headers.size()
                        || (table.width() > headed && overflows()));
    }

    /** A comma that lost its quotes moves every later cell, which the statuses show. */
    boolean hasMoved() {
        if (table.width() <= headed || !isRagged()) {
            return false;
        }
        List<String> statuses = STATUSES.stream()
                .filter(name -> table.column(name) != CsvTable.ABSENT)
                .map(this::word)
                .toList();
        return statuses.isEmpty()
                ? overflows()
                : !statuses.stream().allMatch(status -> status.equals("PASS") || status.equals("FAIL"));
    }

    /** For a case that only its statuses fail: a word that the kit does not write may be someone's edit. */
    void noteUnknownStatuses() {
        for (String column : STATUSES) {
            if (OpTestKitStatuses.isFailing(word(column)) && !OpTestKitStatuses.isKnownWord(word(column))) {
                notes.accept(
                        Note.of(WarningCode.UNKNOWN_STATUS, "read.ops_unknown_status", line(), column, word(column)));
            }
        }
    }

    List<String> cells() {
        return IntStream.range(0, headed)
                .mapToObj(column -> table.text(placeOf(column)))
                .toList();
    }

    /** Of the first of those columns that there is; empty if there is none. */
    String text(String... names) {
        return text(table.column(names));
    }

    String text(int column) {
        return table.text(placeOf(column));
    }

    String word(int column) {
        return OpTestKitStatuses.normalize(text(column));
    }

    /** Like {@link #text}, for a cell that holds the kit's words or a number. */
    String word(String... names) {
        return OpTestKitStatuses.normalize(text(names));
    }

    /** Whether it is meant as a number, though it may not be readable. */
    boolean isNumeric(int column) {
        return isNumeric(text(column), 0);
    }

    /** The cell times ten to the {@code shift}; null for a word, a list, or less than zero. */
    @Nullable
    Long number(int shift, int column) {
        int place = placeOf(column);
        if (!isNumeric(table.text(place), shift)) {
            return null;
        }
        try {
            long value = table.number(place, shift);
            return value < 0 ? null : value;
        } catch (RidgelineException unreadable) {
            notes.accept(new Note(WarningCode.UNREADABLE_NUMBER, Message.reason(unreadable)));
            return null;
        }
    }

    private boolean overflows() {
        return IntStream.range(headed, table.width())
                .anyMatch(column -> !table.text(column).isEmpty());
    }

    private static boolean isNumeric(String cell, int shift) {
        int plain = 0;
        while (plain < cell.length() && (cell.charAt(plain) == '.' || Character.isDigit(cell.charAt(plain)))) {
            plain++;
        }
        return plain == cell.length()
                ? plain > 0
                : NUMERIC.matcher(cell).matches()
                        && !(shift > 0 && LIST.matcher(cell).matches());
    }

    private int placeOf(int column) {
        // A spreadsheet pads all rows to one width, and then nothing says how far a row's cells have moved.
        boolean padded = headed < table.headers.size();
        if (column < firstPmu || (table.width() == headed && !padded)) {
            return column;
        }
        int fromTheRight = column + table.width() - headed;
        return column > lastPmu && !padded && fromTheRight >= firstPmu ? fromTheRight : CsvTable.ABSENT;
    }
}
