package dev.ridgeline.ui.run;

import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A selection in words. */
public record SelectionDetails(String title, List<Entry> facts, List<Related> related, List<Entry> arguments) {
    /** A name and its value. */
    public record Entry(String name, String value) {}

    /** Another slice, and what it is to this one. */
    public record Related(String relation, String name, SliceRef slice) {}

    /** Collects facts, leaving out those that are unknown. */
    public static final class Builder {
        private final List<Entry> facts = new ArrayList<>();
        private final List<Related> related = new ArrayList<>();

        public Builder text(String key, @Nullable Object value) {
            if (value != null) {
                facts.add(new Entry(WindowText.get(key), value.toString()));
            }
            return this;
        }

        public Builder time(String key, @Nullable Long ns) {
            return text(key, ns == null ? null : TextFitting.exactly(ns));
        }

        public Builder bytes(String key, @Nullable Long bytes) {
            return text(
                    key, bytes == null ? null : String.format(Locale.ROOT, "%s  (%,d B)", Units.bytes(bytes), bytes));
        }

        public Builder related(String relation, String name, SliceRef slice) {
            if (related.stream().noneMatch(known -> known.slice.equals(slice))) {
                related.add(new Related(relation, name, slice));
            }
            return this;
        }

        public SelectionDetails build(String title) {
            return build(title, Map.of());
        }

        /** Call stacks get a line for each frame. Shapes and types, which are short, stay on one. */
        public SelectionDetails build(String title, Map<String, String> arguments) {
            return new SelectionDetails(
                    title,
                    List.copyOf(facts),
                    List.copyOf(related),
                    arguments.entrySet().stream()
                            .map(entry -> new Entry(
                                    entry.getKey(),
                                    entry.getValue()
                                            .replaceAll(
                                                    ";\\r?\\n", entry.getKey().endsWith("stack") ? "\n" : "; ")))
                            .sorted(Comparator.comparing(entry -> entry.value.contains("\n")))
                            .toList());
        }
    }

    public String asText() {
        return Stream.concat(facts.stream(), arguments.stream())
                .map(entry -> entry.name + ": " + entry.value)
                .collect(Collectors.joining("\n", title + "\n", "\n"));
    }
}
