package dev.ridgeline.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.ParallelAxis;
import dev.ridgeline.model.SourceMetadata;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What the members of {@code profiler_metadata.json} say about the job. A database holds the same ones as text. */
public final class JobMetadata {
    private static final Set<String> KNOWN =
            Set.of("distributed_args", "parallel_group_info", "ENV_VARIABLES", "synthetic");

    private static final Map<String, ParallelAxis> SIZES = Map.of(
            "tensor_model_parallel_size",
            ParallelAxis.TENSOR,
            "context_parallel_size",
            ParallelAxis.CONTEXT,
            "pipeline_model_parallel_size",
            ParallelAxis.PIPELINE,
            "data_parallel_size",
            ParallelAxis.DATA,
            "expert_model_parallel_size",
            ParallelAxis.EXPERT);

    private JobMetadata() {}

    /** A member that is not valid JSON is passed over: none is needed to read a capture. */
    public static void addMember(String name, String json, SourceMetadata facts) {
        if (KNOWN.contains(name)) {
            addMember(name, SmallJsonFiles.parse(json.getBytes(UTF_8)), facts);
        }
    }

    public static void addMember(String name, JsonNode value, SourceMetadata facts) {
        switch (name) {
            case "distributed_args" -> {
                facts.rank = facts.rank != null ? facts.rank : SmallJsonFiles.indexOf(value.path("rank"));
                facts.worldSize =
                        facts.worldSize != null ? facts.worldSize : SmallJsonFiles.indexOf(value.path("world_size"));
                SIZES.forEach((key, axis) -> Optional.ofNullable(SmallJsonFiles.indexOf(value.path(key)))
                        .ifPresent(size -> facts.parallelSizes.put(axis, size)));
            }
            case "parallel_group_info" -> value.forEachEntry((fullName, group) -> addGroup(fullName, group, facts));
            case "ENV_VARIABLES" ->
                value.forEachEntry((variable, setting) -> facts.environment.put(variable, setting.asText("")));
            case "synthetic" -> facts.synthetic = value.asText("").equals("true");
            default -> {}
        }
    }

    private static void addGroup(String fullName, JsonNode group, SourceMetadata facts) {
        List<Integer> ranks = group.path("global_ranks")
                .valueStream()
                .map(SmallJsonFiles::indexOf)
                .filter(Objects::nonNull)
                .toList();
        String purpose = group.path("group_name").asText("");
        if (facts.groups.stream().noneMatch(known -> known.name().equals(fullName))) {
            facts.groups.add(new CommunicationGroup(AscendNames.groupId(fullName), fullName, purpose, ranks));
        }
        if (facts.worldSize == null && purpose.equals("default_group") && !ranks.isEmpty()) {
            facts.worldSize = ranks.size();
        }
    }
}
