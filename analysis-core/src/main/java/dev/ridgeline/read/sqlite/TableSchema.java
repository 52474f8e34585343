package dev.ridgeline.read.sqlite;

import dev.ridgeline.model.Lists;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the schema says of one table. Names are in lower case.
 *
 * @param isPlain whether each record holds its row's cells in the columns' order, and a missing cell is NULL
 * @param rowIdColumn the column that is another name of the row id, or empty
 */
record TableSchema(long rootPage, List<String> columns, Set<String> realColumns, String rowIdColumn, boolean isPlain) {
    private static final String QUERY = """
            SELECT lower(t.name), t.rootpage, lower(c.name), upper(c.type), c.pk,
              c.hidden = 0 AND c.dflt_value IS NULL AND NOT (SELECT wr FROM pragma_table_list(t.name) WHERE schema = 'main'),
              NOT EXISTS (SELECT 1 FROM pragma_index_list(t.name) WHERE origin = 'pk')
            FROM sqlite_master t, pragma_table_xinfo(t.name) c WHERE t.type = 'table' AND t.rootpage > 0 ORDER BY 1, c.cid""";

    private record Column(
            String table, long rootPage, String name, String type, boolean isKey, boolean isPlain, boolean keyIsRowId) {
        /** By SQLite's rules of affinity. */
        boolean isReal() {
            return !type.matches("(?s).*(INT|CHAR|CLOB|TEXT|BLOB).*") && type.matches("(?s).*(REAL|FLOA|DOUB).*");
        }
    }

    static Map<String, TableSchema> allOf(SourceDatabase database) throws SQLException, IOException {
        List<Column> all = new ArrayList<>();
        database.query(
                QUERY,
                row -> all.add(new Column(
                        row.text(),
                        row.number(),
                        row.text(),
                        row.text(),
                        row.number() > 0,
                        row.number() > 0,
                        row.number() > 0)));
        Map<String, TableSchema> tables = new HashMap<>();
        Lists.groupBy(all, Column::table)
                .forEach((table, own) -> tables.put(
                        table,
                        new TableSchema(
                                own.get(0).rootPage,
                                own.stream().map(Column::name).toList(),
                                own.stream()
                                        .filter(Column::isReal)
                                        .map(Column::name)
                                        .collect(Collectors.toSet()),
                                own.stream()
                                        .filter(column -> column.isKey && column.keyIsRowId)
                                        .map(Column::name)
                                        .findFirst()
                                        .orElse(""),
                                own.stream().allMatch(column -> column.isPlain && !column.name.equals("rowid")))));
        return tables;
    }

    RecordRow rowOf(List<String> names, RecordRow.Converter converter) {
        int[] positions = new int[names.size()];
        boolean[] areReal = new boolean[names.size()];
        for (int asked = 0; asked < positions.length; asked++) {
            String name = names.get(asked).toLowerCase(Locale.ROOT);
            positions[asked] = name.equals(rowIdColumn)
                    ? RecordRow.ROW_ID
                    : columns.contains(name) ? columns.indexOf(name) : RecordRow.ABSENT;
            areReal[asked] = realColumns.contains(name);
        }
        return new RecordRow(positions, areReal, converter);
    }
}
