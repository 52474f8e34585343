package dev.ridgeline.analysis.steps;

import org.jspecify.annotations.Nullable;

/**
 * Tells a capture's steps apart.
 *
 * @param ordinal its place among them, since labels can be missing or repeat
 * @param role set where the step is a role's span, or lies in one
 * @param inferred null for a step that was recorded
 */
public record StepId(
        int ordinal,
        @Nullable String label,
        @Nullable String role,
        @Nullable InferredStep inferred) {
    public StepId(int ordinal, @Nullable String label, @Nullable String role) {
        this(ordinal, label, role, null);
    }
}
