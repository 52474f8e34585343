package dev.ridgeline.cli;

import dev.ridgeline.export.table.TableFormat;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.query.QuerySession;
import dev.ridgeline.query.tables.SqlColumn;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jline.reader.Completer;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.completer.StringsCompleter;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads queries from a terminal, with history and completion. */
record QueryPrompt(QuerySession session, Console console, Consumer<String> answer) {
    /** A query goes on until a line ends in a semicolon. */
    private static final class UntilSemicolon extends DefaultParser {
        @Override
        public ParsedLine parse(String line, int cursor, ParseContext context) {
            if (context == ParseContext.ACCEPT_LINE
                    && !line.isBlank()
                    && !line.strip().startsWith(".")
                    && !line.strip().endsWith(";")) {
                throw new EOFError(-1, -1, "", "");
            }
            return super.parse(line, cursor, context);
        }
    }

    void follow(Path history) throws IOException {
        Supplier<Completer> names = new Lazy<>(() -> new StringsCompleter(session.catalog.names().stream()
                .flatMap(table -> Stream.concat(
                        Stream.of(table),
                        session.catalog.table(table).columns().stream().map(SqlColumn::name)))
                .distinct()
                .toList()));
        try (Terminal terminal = TerminalBuilder.builder().dumb(true).build()) {
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .parser(new UntilSemicolon().escapeChars(null))
                    .completer((own, line, candidates) -> names.get().complete(own, line, candidates))
                    .variable(LineReader.HISTORY_FILE, history)
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .build();
            terminal.handle(Terminal.Signal.INT, signal -> session.cancel());
            console.tell("cli.query_welcome");
            while (true) {
                try {
                    String line = reader.readLine("sql> ").strip();
                    if (line.equals(".quit")) {
                        return;
                    } else if (line.equals(".tables")) {
                        TableFormat.TABLE.write(session.catalog.described(), console.language(), console.out());
                    } else if (line.startsWith(".")) {
                        console.tell("cli.query_welcome");
                    } else if (!line.isEmpty()) {
                        answer.accept(line);
                    }
                } catch (UserInterruptException | CancellationException stopped) {
                    console.tell("cli.query_cancelled");
                } catch (RidgelineException failure) {
                    console.error(Message.reason(failure));
                } catch (EndOfFileException left) {
                    return;
                }
            }
        }
    }
}
