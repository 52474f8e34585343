package dev.ridgeline.export.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Tables for programs: every field, in nanoseconds and bytes. */
public final class JsonAndCsvWriter {
    private static final int SCHEMA = 1;
    private static final JsonFactory JSON = new JsonFactory();

    /** A spreadsheet would run a cell that starts like this as a formula. */
    private static final Pattern FORMULA = Pattern.compile("(?s)(?!-\\d+$)(?:\\s*[=+\\-@]|[\\t\\r]).*");

    private static final char[] QUOTED = ",;\"\t\r\n".toCharArray();

    private static final Map<Enum<?>, String> WORDS = new ConcurrentHashMap<>();

    private JsonAndCsvWriter() {}

    static <T> void writeJson(ResultTable<T> table, Iterable<T> rows, Writer out) throws IOException {
        try (JsonGenerator json = JSON.createGenerator(out)
                .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                // Output that an error has cut must not look whole.
                .disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT)
                .useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeNumberField("schema", SCHEMA);
            writeMembers(json, table.summary());
            json.writeArrayFieldStart("rows");
            for (T row : rows) {
                json.writeStartObject();
                for (TableColumn<T> column : table.columns()) {
                    json.writeFieldName(column.key());
                    writeValue(json, column.value().apply(row));
                }
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeArrayFieldStart("warnings");
            for (Warning warning : table.warnings()) {
                writeValue(json, new TreeMap<>(Map.of("code", warning.code(), "message", warning.message())));
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        out.write('\n');
    }

    static <T> void writeSeparated(ResultTable<T> table, Iterable<T> rows, String separator, Writer out)
            throws IOException {
        writeLine(table.columns().stream().map(TableColumn::key).toList(), separator, out);
        for (T row : rows) {
            writeLine(
                    table.columns().stream()
                            .map(column -> column.value().apply(row))
                            .toList(),
                    separator,
                    out);
        }
    }

    public static void writeLine(List<? extends @Nullable Object> cells, String separator, Writer out)
            throws IOException {
        out.write(cells.stream().map(JsonAndCsvWriter::csvCell).collect(Collectors.joining(separator, "", "\n")));
    }

    public static String wordOf(Enum<?> constant) {
        return WORDS.computeIfAbsent(constant, unseen -> unseen.name().toLowerCase(Locale.ROOT));
    }

    /** A value as JSON has it, without quotes around a text. */
    public static String textOf(Object value) {
        if (value instanceof List || value instanceof Map) {
            StringWriter text = new StringWriter();
            try (JsonGenerator json = JSON.createGenerator(text)) {
                writeValue(json, value);
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
            return text.toString();
        }
        return value instanceof Enum<?> word
                ? wordOf(word)
                : value instanceof Message text ? text.english() : value.toString();
    }

    private static String csvCell(@Nullable Object value) {
        String text = value instanceof Enum<?> word
                ? wordOf(word)
                : value == null ? "" : value instanceof Map ? textOf(value) : value.toString();
        if ((value instanceof String || value instanceof Message)
                && !text.isEmpty()
                && !Character.isLetterOrDigit(text.charAt(0))
                && FORMULA.matcher(text).matches()) {
            text = "'" + text;
        }
        return StringUtils.containsAny(text, QUOTED) ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    private static void writeMembers(JsonGenerator json, Map<?, ? extends @Nullable Object> members)
            throws IOException {
        for (Map.Entry<?, ? extends @Nullable Object> member : members.entrySet()) {
            json.writeFieldName(member.getKey().toString());
            writeValue(json, member.getValue());
        }
    }

    private static void writeValue(JsonGenerator json, @Nullable Object value) throws IOException {
        // Tests for a class come first: those for an interface cost more than writing the value.
        if (value == null || value instanceof String || value instanceof Number || value instanceof Boolean) {
            json.writeObject(value);
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object element : list) {
                writeValue(json, element);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> members) {
            json.writeStartObject();
            writeMembers(json, members);
            json.writeEndObject();
        } else {
            json.writeObject(
                    value instanceof Enum<?> word
                            ? wordOf(word)
                            : value instanceof Message text ? text.english() : value);
        }
    }
}
