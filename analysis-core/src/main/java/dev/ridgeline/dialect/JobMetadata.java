package dev.ridgeline.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.SmallJson;
import dev.ridgeline.model.SourceFacts;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What the members of {@code profiler_metadata.json} say about the job. A database holds the same ones as text. */
public final class JobMetadata {
    private static final Set<String> KNOWN = Set.of("distributed_args", "parallel_group_info", "synthetic");

    private JobMetadata() {}

    /** A member that is not valid JSON is passed over: none is needed to read a capture. */
    public static void addMember(String name, String json, SourceFacts facts) {
        if (KNOWN.contains(name)) {
            addMember(name, SmallJson.parse(json.getBytes(UTF_8)), facts);
        }
    }

    public static void addMember(String name, SmallJson value, SourceFacts facts) {
        switch (name) {
            case "distributed_args" -> {
                facts.rank = facts.rank != null ? facts.rank : value.get("rank").index();
                facts.worldSize = facts.worldSize != null
                        ? facts.worldSize
                        : value.get("world_size").index();
            }
            case "parallel_group_info" ->
                value.members().forEach((fullName, group) -> addGroup(fullName, group, facts));
            case "synthetic" -> facts.synthetic = value.text().equals("true");
            default -> {}
        }
    }

    private static void addGroup(String fullName, SmallJson group, SourceFacts facts) {
        List<Integer> ranks = group.get("global_ranks").elements().stream()
                .map(SmallJson::index)
                .filter(Objects::nonNull)
                .toList();
        String purpose = group.get("group_name").text();
        if (facts.groups.stream().noneMatch(known -> known.name().equals(fullName))) {
            facts.groups.add(new CommunicationGroup(AscendNames.groupId(fullName), fullName, purpose, ranks));
        }
        if (facts.worldSize == null && purpose.equals("default_group") && !ranks.isEmpty()) {
            facts.worldSize = ranks.size();
        }
    }
}
