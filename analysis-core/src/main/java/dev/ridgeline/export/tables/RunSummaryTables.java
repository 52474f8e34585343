package dev.ridgeline.export.tables;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.JsonAndCsvWriter;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.model.Note;
import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.UserData;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The few tables that say how a whole run went, kept without its timelines. They are stored, so components are only added. */
public final class RunSummaryTables {
    /** In the order in which the window shows them. */
    public static final List<String> COMMANDS = List.of("findings", "steps", "groups", "ranks", "backward");

    record Column(String key, @Nullable Message heading, TableColumn.Kind kind, Set<TableColumn.Trait> traits) {}

    record Saved(
            List<Column> columns,
            List<List<@Nullable Object>> rows,
            List<Note> warnings,
            Map<String, @Nullable Object> summary,
            List<Message> paragraphs,
            List<Message> closing) {}

    private RunSummaryTables() {}

    /** As JSON, by their commands. */
    public static Map<String, String> of(RunAnalysis run) {
        RunTables tables = new RunTables(List.of(run));
        return Map.of(
                "findings",
                textOf(tables.findings()),
                "steps",
                textOf(tables.steps(RunTables.Steps.STEP, null)),
                "groups",
                textOf(tables.groups(RunTables.Groups.GROUP)),
                "ranks",
                textOf(tables.ranks(RunTables.Ranks.RANK)),
                "backward",
                textOf(tables.backward(RunTables.Backward.STEP, null)));
    }

    /** Whether the run has fewer captures than the job that its summary is about. */
    public static boolean standsIn(StoredRun run, UserData data) {
        return run.job() != null
                && run.members().size() < run.job().captures()
                && !data.documents(run.name(), UserData.Kind.SUMMARY).isEmpty();
    }

    public static Optional<ResultTable<List<@Nullable Object>>> read(StoredRun run, UserData data, String command) {
        return Optional.ofNullable(
                        data.documents(run.name(), UserData.Kind.SUMMARY).get(command))
                .map(json -> JsonFiles.fromText(json, Saved.class, Message.of("table.summary_of", run.name())))
                .map(saved -> new ResultTable<>(
                        IntStream.range(0, saved.columns.size())
                                .mapToObj(place -> columnOf(saved.columns.get(place), place, run.name()))
                                .toList(),
                        saved.rows,
                        List.copyOf(saved.warnings),
                        saved.summary,
                        saved.paragraphs,
                        saved.closing));
    }

    /** The run may have another name here. */
    private static TableColumn<List<@Nullable Object>> columnOf(Column column, int place, String run) {
        return new TableColumn<>(
                column.key,
                column.heading,
                column.kind,
                row -> column.key.equals("run") ? run : row.get(place),
                column.traits);
    }

    private static <T> String textOf(ResultTable<T> table) {
        List<TableColumn<T>> shown = table.shownColumns();
        return JsonFiles.toText(new Saved(
                table.columns().stream()
                        .map(column -> new Column(
                                column.key(),
                                shown.contains(column) ? column.heading() : null,
                                column.kind(),
                                column.traits()))
                        .toList(),
                table.rows().stream()
                        .map(row -> table.columns().stream()
                                .<@Nullable Object>map(
                                        column -> plain(column.value().apply(row)))
                                .toList())
                        .toList(),
                table.warnings().stream().map(Note::from).toList(),
                table.summary(),
                table.paragraphs(),
                table.closing()));
    }

    private static @Nullable Object plain(@Nullable Object cell) {
        return cell instanceof List<?> list
                ? list.stream().<@Nullable Object>map(RunSummaryTables::plain).toList()
                : cell instanceof Enum || cell instanceof Message ? JsonAndCsvWriter.textOf(cell) : cell;
    }
}
