package dev.ridgeline.dialect;

import dev.ridgeline.model.RoleMap;
import java.util.Collection;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of RL roles: verl's folders and ranges, and MindSpeed-RL's ranges. */
public final class RlRoleNames {
    /** Holds whole steps, and is no role. Later releases call it train. */
    public static final String WHOLE_STEP_FOLDER = "e2e";

    public static final String TRAIN_FOLDER = "train";

    private static final String ROLLOUT = RoleMap.ROLLOUT;
    private static final String CRITIC_VALUES = "compute_values";

    /** A range has the name of the worker's method. */
    private static final Map<String, String> ROLE_OF_METHOD = Map.of(
            "generate_sequences",
            ROLLOUT,
            "compute_log_prob",
            "actor_compute_log_prob",
            "compute_ref_log_prob",
            "ref_compute_log_prob",
            "update_actor",
            "actor_update",
            CRITIC_VALUES,
            CRITIC_VALUES,
            "update_critic",
            "critic_update",
            "compute_rm_score",
            "compute_rm_score",
            "train_batch",
            "train_batch",
            "forward_backward",
            "forward_backward");

    private static final Pattern ROLLOUT_REPLICA = Pattern.compile("agent_loop_rollout_replica_(\\d{1,5})");

    /** MindSpeed-RL puts the worker's class in front. */
    private static final Pattern WORKER_CLASS = Pattern.compile("^(?:\\w*Worker\\w*|Reward|ActorRollout\\w*)\\.");

    private RlRoleNames() {}

    public static Collection<String> roles() {
        return ROLE_OF_METHOD.values();
    }

    public static @Nullable String roleOfFolder(String name) {
        if (ROLE_OF_METHOD.containsValue(name)) {
            return name;
        }
        return name.equals("critic_" + CRITIC_VALUES)
                ? CRITIC_VALUES
                : ROLLOUT_REPLICA.matcher(name).matches() ? ROLLOUT : null;
    }

    public static @Nullable Integer replicaOfFolder(String name) {
        Matcher replica = ROLLOUT_REPLICA.matcher(name);
        return replica.matches() ? Integer.valueOf(replica.group(1)) : null;
    }

    static @Nullable String roleOfRange(String name) {
        String role = ROLE_OF_METHOD.get(WORKER_CLASS.matcher(name).replaceFirst(""));
        return role != null ? role : roleOfFolder(name);
    }
}
