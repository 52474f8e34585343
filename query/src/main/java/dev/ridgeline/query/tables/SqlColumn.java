package dev.ridgeline.query.tables;

import dev.ridgeline.text.Message;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table.
 *
 * @param cells given what has been opened to read some of the rows
 */
public record SqlColumn<S>(
        String name, SqlType type, @Nullable Message description, Function<S, Cells> cells) {
    /** A column's values, by row. */
    public sealed interface Cells {}

    /** {@link Missing#VALUE} stands for null. */
    public non-sealed interface Numbers extends Cells {
        long at(int row);
    }

    /** A text is a string, or its UTF-8 bytes. */
    public non-sealed interface Values extends Cells {
        @Nullable
        Object at(int row);
    }

    static <S> SqlColumn<S> number(String name, String key, Function<S, Numbers> cells) {
        return new SqlColumn<>(name, SqlType.BIGINT, Message.of("sql.column." + key), cells::apply);
    }

    static <S> SqlColumn<S> text(String name, String key, Function<S, Values> cells) {
        return of(name, SqlType.VARCHAR, key, cells);
    }

    /** @param key that of its description in the bundle {@code sql} */
    static <S> SqlColumn<S> of(String name, SqlType type, String key, Function<S, Values> cells) {
        return new SqlColumn<>(name, type, Message.of("sql.column." + key), cells::apply);
    }
}
