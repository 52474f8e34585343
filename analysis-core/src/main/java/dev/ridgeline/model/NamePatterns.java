package dev.ridgeline.model;

import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks a name up among a user's patterns, in which {@code *} stands for any text. */
public final class NamePatterns {
    private NamePatterns() {}

    /** An exact name wins, and then the longest pattern that fits. */
    static <T> @Nullable T lookUp(Map<String, T> byPattern, String name) {
        T exact = byPattern.get(name);
        return exact != null
                ? exact
                : byPattern.entrySet().stream()
                        .filter(entry -> fits(entry.getKey(), name))
                        .max(Comparator.comparingInt(entry -> entry.getKey().length()))
                        .map(Map.Entry::getValue)
                        .orElse(null);
    }

    public static boolean fits(String pattern, String name) {
        String[] parts = pattern.split("\\*", -1);
        if (parts.length == 1 || !name.startsWith(parts[0])) {
            return pattern.equals(name);
        }
        int from = parts[0].length();
        for (int index = 1; index < parts.length - 1; index++) {
            from = name.indexOf(parts[index], from);
            if (from < 0) {
                return false;
            }
            from += parts[index].length();
        }
        return name.substring(from).endsWith(parts[parts.length - 1]);
    }
}
