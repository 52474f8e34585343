package dev.ridgeline.dialect;

import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The folders in which verl puts its captures. */
public final class VerlNames {
    /** Holds whole steps, and is no role. */
    public static final String WHOLE_STEP_FOLDER = "e2e";

    private static final String ROLLOUT = "rollout_generate";
    private static final Set<String> ROLES = Set.of(
            ROLLOUT,
            "actor_compute_log_prob",
            "ref_compute_log_prob",
            "actor_update",
            "compute_values",
            "critic_compute_values",
            "critic_update",
            "compute_rm_score",
            "train_batch",
            "forward_backward");
    private static final Pattern ROLLOUT_REPLICA = Pattern.compile("agent_loop_rollout_replica_\\d+");

    private VerlNames() {}

    public static @Nullable String roleOfFolder(String name) {
        return ROLES.contains(name) ? name : ROLLOUT_REPLICA.matcher(name).matches() ? ROLLOUT : null;
    }
}
