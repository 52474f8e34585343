package dev.ridgeline.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The user's own names for roles. A key is a range's name, in which {@code *} stands for any text. */
public record RoleMap(Map<String, String> roleOfRange) {
    /** The role that generates text. */
    public static final String ROLLOUT = "rollout_generate";

    public static final RoleMap NONE = new RoleMap(Map.of());

    /** Null for a range that is no role. */
    public @Nullable String roleOf(String range) {
        return NamePatterns.lookUp(roleOfRange, range);
    }
}
