package dev.ridgeline.export.table;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** Offers a table's rows through an interface: {@code peakBytes()} gives the column {@code peak_bytes}. So Java and JSON cannot disagree. */
public final class TableRows {
    private TableRows() {}

    public static <T, R> Report<R> of(ResultTable<T> table, Class<R> type) {
        Map<String, TableColumn<T>> byMethod = table.columns().stream()
                .collect(
                        Collectors.toMap(column -> camelCase(column.key()), column -> column, (first, later) -> first));
        Method[] methods = type.getMethods();
        return new RowReport<>(
                table.rows().stream()
                        .map(row -> {
                            Map<String, @Nullable Object> fields = new TreeMap<>();
                            for (Method method : methods) {
                                Object cell = requireNonNull(byMethod.get(method.getName()), method.getName())
                                        .value()
                                        .apply(row);
                                fields.put(
                                        method.getName(),
                                        cell == null
                                                ? null
                                                : converted(
                                                        cell, ClassUtils.primitiveToWrapper(method.getReturnType())));
                            }
                            return type.cast(Proxy.newProxyInstance(
                                    type.getClassLoader(), new Class<?>[] {type}, new Row(type, fields)));
                        })
                        .toList(),
                table.warnings());
    }

    private record Row(Class<?> type, Map<String, @Nullable Object> fields) implements InvocationHandler {
        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) {
            return switch (method.getName()) {
                case "equals" ->
                    type.isInstance(arguments[0])
                            && Proxy.isProxyClass(arguments[0].getClass())
                            && equals(Proxy.getInvocationHandler(arguments[0]));
                case "hashCode" -> fields.hashCode();
                case "toString" -> type.getSimpleName() + fields;
                default -> fields.get(method.getName());
            };
        }
    }

    private static Object converted(Object cell, Class<?> type) {
        if (type == String.class) {
            return JsonAndCsvWriter.textOf(cell);
        } else if (type == Long.class) {
            return ((Number) cell).longValue();
        }
        return cell instanceof List<?> list ? List.copyOf(list) : type.cast(cell);
    }

    private static String camelCase(String key) {
        return Pattern.compile("_(.)")
                .matcher(key)
                .replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT));
    }
}
