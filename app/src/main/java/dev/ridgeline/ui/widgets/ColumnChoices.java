package dev.ridgeline.ui.widgets;

import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The columns that the user has shown or hidden, by table. */
public final class ColumnChoices {
    private static final String SHOWN = "+";
    private static final String HIDDEN = "-";
    private final Set<String> lines;
    private final Consumer<String> save;

    /** @param saved what {@code save} was last given */
    public ColumnChoices(String saved, Consumer<String> save) {
        this.lines = new TreeSet<>(saved.lines().toList());
        this.save = save;
    }

    Optional<Boolean> of(String table, String column) {
        return Stream.of(true, false)
                .filter(isShown -> lines.contains(lineOf(table, column, isShown)))
                .findFirst();
    }

    void put(String table, String column, boolean isShown) {
        lines.remove(lineOf(table, column, !isShown));
        lines.add(lineOf(table, column, isShown));
        save.accept(String.join("\n", lines));
    }

    void forget(String table) {
        lines.removeIf(line -> line.startsWith(table + " "));
        save.accept(String.join("\n", lines));
    }

    private static String lineOf(String table, String column, boolean isShown) {
        return table + " " + (isShown ? SHOWN : HIDDEN) + column;
    }
}
