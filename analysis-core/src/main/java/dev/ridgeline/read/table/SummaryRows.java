package dev.ridgeline.read.table;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises the rows of totals and means that people add in a spreadsheet: a label, and after it only numbers. */
final class SummaryRows {
    private static final int LONGEST_LABEL = 16;
    private static final int REMEMBERED_WORDS = 4096;
    private static final Pattern TOTAL =
            Pattern.compile("(?i)(?:(?:grand |sub-?)?totals?|summe|gesamt|[合总小]计|汇总|平均值?)\\s*[:：]?");

    /** These can also be the name of an operator or a test case. */
    private static final Pattern STATISTIC = Pattern.compile("(?i)(?:sum|mean|average|avg|median|max|min)\\s*[:：]?");

    private static final Pattern NUMBER = Pattern.compile("[-+\\d.,'%\\s]*(?:[eE][-+]?\\d+)?|#.*");

    private final List<String> previous = new ArrayList<>();

    /** Short words that were found to be no label. A column has few. */
    private final Set<String> otherWords = new HashSet<>();

    /** Call it for every row. */
    boolean isSummary(List<String> cells) {
        int label = labelIn(cells);
        boolean isSummary = label < cells.size()
                && mayBeLabel(cells.get(label))
                && IntStream.range(label + 1, cells.size()).allMatch(column -> isNumber(cells.get(column)))
                && (TOTAL.matcher(cells.get(label)).matches() || differsFromPrevious(label));
        if (!isSummary && label < cells.size()) {
            previous.clear();
            previous.addAll(cells);
        }
        return isSummary;
    }

    static boolean isNamedAsOne(List<String> cells) {
        int column = labelIn(cells);
        String label = column < cells.size() ? cells.get(column) : "0";
        return label.length() <= LONGEST_LABEL
                && label.charAt(0) > '9'
                && (TOTAL.matcher(label).matches() || STATISTIC.matcher(label).matches());
    }

    private boolean mayBeLabel(String cell) {
        if (cell.length() > LONGEST_LABEL || cell.charAt(0) <= '9' || otherWords.contains(cell)) {
            return false;
        }
        boolean isLabel = isNamedAsOne(List.of(cell));
        if (!isLabel && otherWords.size() < REMEMBERED_WORDS) {
            otherWords.add(cell);
        }
        return isLabel;
    }

    /** Whether the row before has a number where the label stands, or text in another column. */
    private boolean differsFromPrevious(int label) {
        return IntStream.range(0, previous.size())
                .anyMatch(column -> isNumber(previous.get(column)) == (column == label));
    }

    private static int labelIn(List<String> cells) {
        int column = 0;
        while (column < cells.size() && cells.get(column).isEmpty()) {
            column++;
        }
        return column;
    }

    private static boolean isNumber(String cell) {
        return NUMBER.matcher(cell).matches();
    }
}
