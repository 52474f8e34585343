package dev.ridgeline.model;

import dev.ridgeline.result.RidgelineException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The user's own names for roles. A key is a range's name, in which {@code *} stands for any text. */
public record RoleMap(Map<String, String> roleOfRange) {
    public static final RoleMap NONE = new RoleMap(Map.of());

    private static final int MAX_BYTES = 1 << 20;

    public static RoleMap read(Path file) {
        try (InputStream in = SourceStreams.openAsUtf8(file, Progress.NONE)) {
            Map<String, String> roles = new LinkedHashMap<>();
            SmallJson.parse(in.readNBytes(MAX_BYTES))
                    .members()
                    .forEach((range, role) -> roles.put(range, role.text().strip()));
            if (roles.isEmpty() || roles.containsValue("")) {
                throw new RidgelineException(
                        "%s is no role map. Write a JSON object of range names and roles, such as {\"my_update*\": \"actor_update\"}."
                                .formatted(file));
            }
            return new RoleMap(roles);
        } catch (IOException failure) {
            throw SourceStreams.unreadable(file, failure);
        }
    }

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
