package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TextTableWriter;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.UserException;
import dev.ridgeline.query.QueryResult;
import dev.ridgeline.query.QuerySession;
import dev.ridgeline.query.WrongQueryException;
import dev.ridgeline.query.tables.TableCatalog;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "query")
final class QueryCommand extends Subcommand {
    private static final int MOST_FOR_PEOPLE = 1000;
    private static final long LEAST_MEMORY_MB = 64;

    @Parameters(arity = "0..*", paramLabel = "PATH", descriptionKey = "analysis.path")
    private List<String> arguments = new ArrayList<>();

    @Option(names = "--sql", paramLabel = "TEXT")
    private @Nullable String sql;

    @Option(names = "--file", paramLabel = "FILE.sql")
    private @Nullable Path file;

    @Option(names = "--tables")
    private boolean listsTables;

    @Option(names = "--memory-limit", paramLabel = "MB")
    private int memoryMb = (int) (QuerySession.USUAL_MEMORY_BYTES / 1_000_000);

    @Mixin
    private PeakOption peak = new PeakOption();

    @Mixin
    private SelectionOptions chosen = new SelectionOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    @SuppressWarnings("SystemConsoleNull") // jvm.options keeps it null for a pipe on every Java.
    int run(CommandContext context) throws IOException {
        if (Stream.of(sql != null, file != null, listsTables)
                                .filter(given -> given)
                                .count()
                        > 1
                || (arguments.isEmpty() && !listsTables)) {
            throw wrongUsage("cli.query_usage");
        } else if (memoryMb < LEAST_MEMORY_MB) {
            throw wrongUsage("cli.bad_memory_limit", LEAST_MEMORY_MB);
        }

        String text = file != null
                ? read(file)
                : sql != null || listsTables || System.console() != null
                        ? sql
                        : new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        if (text != null && text.isBlank()) {
            throw wrongUsage("cli.query_empty");
        }
        Supplier<ResolvedInputs> resolved = new Lazy<>(() -> arguments.isEmpty()
                ? new ResolvedInputs(List.of(), List.of(), false)
                : chosen.resolve(context, arguments));
        if (listsTables) {
            ResolvedInputs inputs = resolved.get();
            output.write(
                    new TableCatalog(inputs.runs(), null).described().withWarningsFirst(inputs.warnings()), console());
            return inputs.status();
        }
        try (QuerySession session = new QuerySession(() -> resolved.get().runs(), peak.tflops, memoryMb * 1_000_000L)) {
            ResolvedInputs inputs = resolved.get();
            List<Warning> warnings = Lists.concat(
                    inputs.warnings(),
                    inputs.runs().stream()
                            .filter(run -> run.choosesSteps() || run.members().isEmpty())
                            .flatMap(run ->
                                    Note.select(run.summaries().warnings(), WarningCode.NOTHING_SELECTED).stream())
                            .toList());
            if (text != null) {
                return answer(session, text, warnings) ? inputs.status() : ExitStatus.WRONG_USAGE;
            }
            warnings.forEach(console()::warn);
            new QueryPrompt(session, console(), typed -> answer(session, typed, List.of()))
                    .follow(context.workspace().root.resolve("query-history.txt"));
            return inputs.status();
        }
    }

    /** Programs get every row, as it comes. Returns false for a wrong query. */
    private boolean answer(QuerySession session, String text, List<Warning> warnings) {
        try {
            QueryResult result = session.run(text);
            ResultTable<QueryResult.Row> table =
                    result.take(output.isForPeople() ? MOST_FOR_PEOPLE : 0).withWarningsFirst(warnings);
            if (output.isForPeople()
                    && output.file() == null
                    && table.columns().stream().anyMatch(column -> column.key().equals("explain_value"))) {
                table.records()
                        .forEach(row -> String.valueOf(row.get("explain_value"))
                                .lines()
                                .map(TextTableWriter::printable)
                                .forEach(console().out()::println));
                console().out().flush();
                return true;
            }
            boolean isCut = output.isForPeople() && result.hasNext();
            output.write(
                    table.closedBy(isCut ? List.of(Message.of("cli.query_cut", MOST_FOR_PEOPLE)) : List.of()),
                    () -> result,
                    console(),
                    List.of());
            console().out().flush();
            return true;
        } catch (WrongQueryException wrong) {
            console().error(wrong.lines().get(0));
            wrong.lines().stream().skip(1).forEach(console()::tell);
            return false;
        }
    }

    private String read(Path script) {
        try {
            return Files.readString(script, requireNonNullElse(chosen.encoding(), StandardCharsets.UTF_8));
        } catch (CharacterCodingException failure) {
            throw new UserException("cli.query_encoding", script);
        } catch (IOException failure) {
            throw SourceStreams.unreadable(script, failure);
        }
    }
}
