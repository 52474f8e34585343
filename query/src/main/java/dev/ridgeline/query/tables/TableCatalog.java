package dev.ridgeline.query.tables;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.compare.Breakdown;
import dev.ridgeline.analysis.compare.RunComparison;
import dev.ridgeline.analysis.kernels.KernelRows;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.JsonAndCsvWriter;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.export.tables.ComparisonTables;
import dev.ridgeline.export.tables.FusionTables;
import dev.ridgeline.export.tables.RunTables;
import dev.ridgeline.export.tables.WhatIfTables;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.whatif.StandardScenarios;
import dev.ridgeline.whatif.WhatIf;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the tables over some runs. A table is declared when it is first asked for, and an analysis is run when it is first scanned. */
public final class TableCatalog {
    private static final int USUAL_ROWS = 1000;

    public final List<RunAnalysis> runs;
    private final Map<String, Supplier<SqlTable<?>>> tables = new LinkedHashMap<>();

    /** By the table that gave them. */
    private final Map<String, List<Warning>> warnings = new ConcurrentHashMap<>();

    /** @param peakTflops null for each capture's own */
    public TableCatalog(List<RunAnalysis> runs, @Nullable Double peakTflops) {
        this.runs = runs;
        List.of(TimelineTables.CAPTURES, TimelineTables.SLICES).forEach(this::addStored);
        tables.put("kernels", new Lazy<>(() -> DeviceTaskTables.kernelsOf(runs).over(runs)));
        List.of(
                        DeviceTaskTables.COLLECTIVES,
                        TimelineTables.LINKS,
                        TimelineTables.COUNTERS,
                        TimelineTables.MEMORY_BLOCKS,
                        TimelineTables.MEMORY_CURVE)
                .forEach(this::addStored);
        addCommand("steps", RunTables.Steps.values(), (all, rows) -> all.steps(rows, peakTflops));
        addCommand("backward", RunTables.Backward.values(), (all, rows) -> all.backward(rows, null));
        addCommand("roles", RunTables.Roles.values(), RunTables::roles);
        addCommand("ranks", RunTables.Ranks.values(), RunTables::ranks);
        addCommand("groups", RunTables.Groups.values(), RunTables::groups);
        addCommand("idle", RunTables.Idle.values(), (all, rows) -> all.idle(rows, null));
        addCommand("kernels", KernelRows.values(), (all, rows) -> all.kernels(rows, Set.of(), peakTflops));
        addCommand(
                "memory",
                RunTables.Memory.values(),
                (all, rows) -> all.memory(rows, null, RunTables.MOST_BLOCKS, false));
        addCommand("path", RunTables.CriticalPaths.values(), (all, rows) -> all.path(rows, Integer.MAX_VALUE));
        addAnalysis("findings", "findings", chosen -> new RunTables(chosen).findings());
        addAnalysis(
                "whatif",
                "whatif",
                chosen -> WhatIfTables.predictions(RowReport.overAll(
                        chosen.stream().map(WhatIf::of).toList(),
                        model -> new RowReport<>(StandardScenarios.of(model), model.warnings()))));
        addAnalysis(
                "fusion",
                "fusion",
                chosen -> FusionTables.of(chosen.stream()
                        .collect(Collectors.toMap(
                                RunAnalysis::name,
                                run -> new RunFacts(run).advice(),
                                (first, second) -> first,
                                LinkedHashMap::new))));
        addAnalysis("compare", "compare", TableCatalog::comparisonOf);
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(tables.keySet());
    }

    public SqlTable<?> table(String name) {
        return requireNonNull(tables.get(name)).get();
    }

    /** The words of a query, among which are the tables that it names. */
    public static Set<String> wordsOf(String sql) {
        return Set.copyOf(List.of(sql.toLowerCase(Locale.ROOT).split("\\W+")));
    }

    /** Those of an analysis that has been scanned. */
    public List<Warning> warningsOf(String table) {
        return warnings.getOrDefault(table, List.of());
    }

    /** A row for each column. People see a paragraph for each table instead. */
    public ResultTable<?> described() {
        record Row(SqlTable<?> table, SqlColumn<?> column) {}
        List<SqlTable<?>> all = names().stream().<SqlTable<?>>map(this::table).toList();
        return ResultTable.<Row>of(
                        List.of(
                                TableColumn.text("table", null, row -> row.table.name()),
                                TableColumn.text("column", null, row -> row.column.name()),
                                TableColumn.text(
                                        "type", null, row -> row.column.type().sql()),
                                TableColumn.text("description", null, row -> row.column.description()),
                                TableColumn.text("table_description", null, row -> row.table.description())),
                        all.stream()
                                .flatMap(table -> table.columns().stream().map(column -> new Row(table, column)))
                                .toList())
                .shownAsLines(all.stream()
                        .flatMap(table -> Stream.of(
                                Message.of("sql.heading", table.name(), table.description()),
                                Message.verbatim(table.columns().stream()
                                        .map(SqlColumn::name)
                                        .collect(Collectors.joining(", ", "  ", "")))))
                        .toList());
    }

    private void addStored(StoredTable table) {
        tables.put(table.name(), new Lazy<>(() -> table.over(runs)));
    }

    /** The command's default rows go under its own name, unless a stored table has that. */
    private <E extends Enum<E>> void addCommand(
            String command, E[] kinds, BiFunction<RunTables, E, ResultTable<?>> tableOf) {
        for (E rows : kinds) {
            String word = JsonAndCsvWriter.wordOf(rows);
            boolean isDefault = !tables.containsKey(command);
            addAnalysis(
                    isDefault ? command : command + "_by_" + word,
                    isDefault ? command : command + " --by " + word,
                    chosen -> tableOf.apply(new RunTables(chosen), rows));
        }
    }

    private void addAnalysis(String name, String command, Function<List<RunAnalysis>, ResultTable<?>> tableOf) {
        Supplier<ResultTable<?>> result = new Lazy<>(() -> {
            ResultTable<?> table = tableOf.apply(runs);
            warnings.put(name, table.warnings());
            return table;
        });
        tables.put(name, new Lazy<>(() -> {
            List<? extends TableColumn<?>> columns = tableOf.apply(List.of()).columns();
            return new SqlTable<>(
                    name,
                    Message.of("sql.table.of_command", command),
                    IntStream.range(0, columns.size())
                            .mapToObj(place -> columnOf(columns.get(place), place))
                            .toList(),
                    USUAL_ROWS,
                    filter -> List.<Supplier<SqlTable.Part<ResultTable<?>>>>of(() -> wholeOf(result.get()))
                            .iterator());
        }));
    }

    private static SqlTable.Part<ResultTable<?>> wholeOf(ResultTable<?> table) {
        RowRanges rows = new RowRanges();
        rows.add(0, table.rows().size());
        return new SqlTable.Part<>(table, rows, row -> true, () -> {});
    }

    private static SqlColumn<ResultTable<?>> columnOf(TableColumn<?> column, int place) {
        SqlType type = switch (column.kind()) {
            case TEXT, WORD -> SqlType.VARCHAR;
            case FLAG -> SqlType.BOOLEAN;
            case NUMBER, NANOSECONDS, BYTES, RANKS -> SqlType.BIGINT;
            case FLOPS -> SqlType.HUGEINT;
            case SHARE, RATIO -> SqlType.DOUBLE;
        };
        return new SqlColumn<>(
                column.key(),
                !column.traits().contains(TableColumn.Trait.LIST)
                        ? type
                        : type == SqlType.BIGINT ? SqlType.BIGINT_LIST : SqlType.VARCHAR_LIST,
                column.help() != null ? column.help() : column.heading(),
                table -> valuesOf(table, place));
    }

    private static <T> SqlColumn.Values valuesOf(ResultTable<T> table, int place) {
        return row -> table.columns().get(place).value().apply(table.rows().get(row));
    }

    private static ResultTable<?> comparisonOf(List<RunAnalysis> runs) {
        if (runs.isEmpty()) {
            return ComparisonTables.all("", "", new RowReport<>(List.of(), List.of()), null);
        } else if (runs.size() != 2) {
            throw new UserException("sql.compare_needs_two", runs.size());
        }
        return ComparisonTables.all(
                runs.get(0).name(),
                runs.get(1).name(),
                RunComparison.of(runs.get(0), runs.get(1), Breakdown.ALL),
                null);
    }
}
