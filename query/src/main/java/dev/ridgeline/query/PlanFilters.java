package dev.ridgeline.query;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ridgeline.query.tables.RowFilter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Finds what a query asks of each table's ranks and times. DuckDB tells a table function in Java nothing of its filters, so they are read
 * from its plan, where the optimizer has moved them next to the scans. Whatever is not understood lets all rows pass.
 */
final class PlanFilters {
    /** A plan names a column as its scan does, and a computed one by its alias. These marks keep a query's own aliases from being taken for ours. */
    static final String COLUMN_MARK = "ridgeline_column_";

    static final String SCAN_MARK = "ridgeline_scan_";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final RowFilter.Bounds ANY =
            new RowFilter.Bounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    private final Connection connection;
    private final Map<String, RowFilter> filters = new HashMap<>();

    private PlanFilters(Connection connection) {
        this.connection = connection;
    }

    /** By table. None unless it is a single SELECT, since explaining a script would run it. */
    static Map<String, RowFilter> of(Connection connection, String sql) {
        PlanFilters plan = new PlanFilters(connection);
        try (Statement statement = connection.createStatement()) {
            if (plan.parse(sql).size() == 1) {
                ResultSet explained = statement.executeQuery("EXPLAIN (FORMAT JSON) " + sql);
                explained.next();
                for (JsonNode root : JSON.readTree(explained.getString(2))) {
                    plan.visit(root, "");
                }
            }
            return plan.filters;
        } catch (SQLException | JsonProcessingException wrong) {
            // Running it gives the message, with the place in the user's own text.
            return Map.of();
        }
    }

    private JsonNode parse(String sql) throws SQLException, JsonProcessingException {
        try (PreparedStatement statement =
                connection.prepareStatement("SELECT json_serialize_sql(?::VARCHAR)::VARCHAR")) {
            statement.setString(1, sql);
            ResultSet parsed = statement.executeQuery();
            parsed.next();
            return JSON.readTree(parsed.getString(1)).path("statements");
        }
    }

    /** A table that is scanned several times must give the rows of every scan. */
    private void visit(JsonNode node, String condition) throws SQLException, JsonProcessingException {
        String name = node.path("name").asText().toLowerCase(Locale.ROOT);
        if (name.startsWith(SCAN_MARK)) {
            filters.merge(
                    name.substring(SCAN_MARK.length()),
                    condition.contains(COLUMN_MARK)
                            ? filterOf(parse("SELECT " + condition.replace("IN (...)", "true"))
                                    .at("/0/node/select_list/0"))
                            : RowFilter.ALL,
                    RowFilter::or);
        }
        for (JsonNode child : node.path("children")) {
            visit(
                    child,
                    name.equals("filter") ? node.at("/extra_info/Expression").asText() : "");
        }
    }

    private static RowFilter filterOf(JsonNode condition) {
        JsonNode left = condition.path("left");
        JsonNode right = condition.path("right");
        List<JsonNode> children = condition.path("children").valueStream().toList();
        return switch (condition.path("type").asText()) {
            case "CONJUNCTION_AND" ->
                children.stream().map(PlanFilters::filterOf).reduce(RowFilter.ALL, PlanFilters::both);
            case "CONJUNCTION_OR" ->
                children.stream()
                        .map(PlanFilters::filterOf)
                        .reduce(RowFilter::or)
                        .orElse(RowFilter.ALL);
            case "COMPARE_IN" ->
                children.stream()
                        .skip(1)
                        .map(value -> equal(children.get(0), value))
                        .reduce(RowFilter::or)
                        .orElse(RowFilter.ALL);
            case "COMPARE_EQUAL" -> equal(left, right);
            case "COMPARE_LESSTHAN", "COMPARE_LESSTHANOREQUALTO" -> atMost(left, right);
            case "COMPARE_GREATERTHAN", "COMPARE_GREATERTHANOREQUALTO" -> atMost(right, left);
            case "COMPARE_BETWEEN" ->
                both(
                        atMost(condition.path("lower"), condition.path("input")),
                        atMost(condition.path("input"), condition.path("upper")));
            default -> RowFilter.ALL;
        };
    }

    private static RowFilter both(RowFilter one, RowFilter other) {
        return one == RowFilter.ALL ? other : bounds -> one.mayPass(bounds) && other.mayPass(bounds);
    }

    private static RowFilter equal(JsonNode left, JsonNode right) {
        return both(atMost(left, right), atMost(right, left));
    }

    private static RowFilter atMost(JsonNode left, JsonNode right) {
        Function<Map<String, RowFilter.Bounds>, RowFilter.Bounds> lesser = boundsOf(left);
        Function<Map<String, RowFilter.Bounds>, RowFilter.Bounds> greater = boundsOf(right);
        return bounds -> lesser.apply(bounds).least() <= greater.apply(bounds).most();
    }

    private static Function<Map<String, RowFilter.Bounds>, RowFilter.Bounds> boundsOf(JsonNode value) {
        String column = value.at("/column_names/0").asText();
        if (column.startsWith(COLUMN_MARK)) {
            return bounds -> bounds.getOrDefault(column.substring(COLUMN_MARK.length()), ANY);
        } else if (Set.of("double", "decimal", "hugeint")
                        .contains(value.at("/type_expr/type_name").asText().toLowerCase(Locale.ROOT))
                && value.at("/child/column_names").isArray()) {
            return boundsOf(value.path("child"));
        }
        double number =
                Set.of("INTEGER", "NUMERIC").contains(value.at("/literal/kind").asText())
                        ? value.at("/literal/text").asDouble(Double.NaN)
                        : Double.NaN;
        RowFilter.Bounds constant = Double.isNaN(number) ? ANY : new RowFilter.Bounds(number, number);
        return bounds -> constant;
    }
}
