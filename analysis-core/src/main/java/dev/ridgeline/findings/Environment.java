package dev.ridgeline.findings;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;

/** The settings of a job that explain a symptom. They have no price of their own. */
record Environment(Map<String, String> variables) {
    /** The vendor's defaults for its caches of compiled calls. */
    private static final long USUAL_ACLNN_CACHE = 10_000;

    static Environment of(StoredRun.Member member) {
        return new Environment(requireNonNullElse(member.open().manifest().environment(), Map.of()));
    }

    boolean blocksLaunches() {
        return "1".equals(variables.get("ASCEND_LAUNCH_BLOCKING"));
    }

    /** Whether the job's allocator can let its segments grow, which leaves it few free pieces. */
    boolean expandsSegments() {
        return variables
                .getOrDefault("PYTORCH_NPU_ALLOC_CONF", "")
                .replace(" ", "")
                .contains("expandable_segments:True");
    }

    List<Message> slowingLaunches() {
        List<Message> settings = new ArrayList<>();
        if (blocksLaunches()) {
            settings.add(Message.of("rule.environment.blocking"));
        }
        if (Set.of("0", "1").contains(variables.getOrDefault("ASCEND_GLOBAL_LOG_LEVEL", ""))) {
            settings.add(Message.of("rule.environment.logs"));
        }
        if (NumberUtils.toLong(variables.get("ACLNN_CACHE_LIMIT"), USUAL_ACLNN_CACHE) < USUAL_ACLNN_CACHE) {
            settings.add(Message.of("rule.environment.cache"));
        }
        return settings;
    }

    List<Message> strainingAllocator() {
        return variables.containsKey("PYTORCH_NPU_ALLOC_CONF") && !expandsSegments()
                ? List.of(Message.of("rule.environment.segments"))
                : List.of();
    }
}
