package dev.ridgeline.query;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.Lists;
import dev.ridgeline.text.Message;
import java.sql.SQLException;
import java.util.List;

/** DuckDB has refused a query, or failed in it. Its message, in English, shows the place. */
public final class WrongQueryException extends RuntimeException {
    private static final long serialVersionUID = 1;

    WrongQueryException(SQLException cause) {
        super(cause);
    }

    /** DuckDB's own, and ours where its advice does not apply. */
    public List<Message> lines() {
        String text = String.valueOf(requireNonNull(getCause()).getMessage());
        if (text.contains("Out of Memory Error")) {
            return List.of(Message.verbatim(text.lines().findFirst().orElseThrow()), Message.of("sql.out_of_memory"));
        }
        List<Message> lines = text.lines().map(Message::verbatim).toList();
        return text.contains("Permission Error") || text.contains("configuration has been locked")
                ? Lists.concat(lines, List.of(Message.of("sql.sandbox")))
                : lines;
    }
}
