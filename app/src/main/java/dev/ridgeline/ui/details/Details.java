package dev.ridgeline.ui.details;

import dev.ridgeline.model.Units;
import dev.ridgeline.ui.support.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A selection in words. */
public record Details(String title, List<Entry> facts, List<Entry> arguments) {
    /** A name and its value. */
    public record Entry(String name, String value) {}

    public static final Details NONE = new Details("", List.of(), List.of());

    /** Collects facts, leaving out those that are unknown. */
    public static final class Builder {
        private final List<Entry> facts = new ArrayList<>();

        public Builder text(String key, @Nullable Object value) {
            if (value != null) {
                facts.add(new Entry(Messages.get(key), value.toString()));
            }
            return this;
        }

        /** Rounded, with the exact figure beside it. */
        public Builder time(String key, @Nullable Long ns) {
            return text(
                    key,
                    ns == null
                            ? null
                            : Math.abs(ns) < 1_000_000
                                    ? Units.duration(ns)
                                    : String.format(Locale.ROOT, "%s  (%,d ns)", Units.duration(ns), ns));
        }

        public Builder bytes(String key, @Nullable Long bytes) {
            return text(
                    key, bytes == null ? null : String.format(Locale.ROOT, "%s  (%,d B)", Units.bytes(bytes), bytes));
        }

        public Details build(String title, Map<String, String> arguments) {
            return new Details(
                    title,
                    List.copyOf(facts),
                    arguments.entrySet().stream()
                            .map(entry ->
                                    new Entry(entry.getKey(), entry.getValue().replace(";\r\n", ";\n")))
                            .toList());
        }
    }
}
