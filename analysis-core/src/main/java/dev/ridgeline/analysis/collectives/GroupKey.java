package dev.ridgeline.analysis.collectives;

import org.jspecify.annotations.Nullable;

/**
 * Tells a run's groups apart.
 *
 * @param id empty for the collectives whose group is not known
 * @param replica rollout replicas that are set up alike repeat each other's group names
 */
public record GroupKey(String id, @Nullable Integer replica) {}
