package dev.ridgeline.model;

import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The user's own names for roles. A key is a range's name, in which {@code *} stands for any text. */
public record RoleMap(Map<String, String> roleOfRange) {
    public static final RoleMap NONE = new RoleMap(Map.of());

    /** An exact name wins, and then the longest pattern that fits. */
    public @Nullable String roleOf(String range) {
        String exact = roleOfRange.get(range);
        return exact != null
                ? exact
                : roleOfRange.entrySet().stream()
                        .filter(entry -> fits(entry.getKey(), range))
                        .max(Comparator.comparingInt(entry -> entry.getKey().length()))
                        .map(Map.Entry::getValue)
                        .orElse(null);
    }

    private static boolean fits(String pattern, String name) {
        String[] parts = pattern.split("\\*", -1);
        if (parts.length == 1 || !name.startsWith(parts[0])) {
            return false;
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
