package dev.ridgeline.analysis.groups;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.ParallelAxis;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One group with what was sent in it, and what that shows about its use. */
public final class GroupTraffic {
    /** What an operation carries. */
    public enum Content {
        GRADIENTS,
        PARAMETERS,
        ACTIVATIONS,
        TOKENS,
        STATISTICS
    }

    /** @param content null where it cannot be told */
    public record Operation(
            GroupTraffic group,
            CollectiveKind kind,
            @Nullable Content content,
            Traffic traffic) {}

    /** The calls of one kind whose messages have up to so many bytes, and more than half of that. */
    public record SizeClass(GroupTraffic group, CollectiveKind kind, long upToBytes, Traffic traffic) {
        public long meanBytes() {
            return requireNonNull(traffic.messageBytes()) / Math.max(1, traffic.count());
        }
    }

    /** A smaller message holds a loss, a norm or a flag. */
    private static final long SMALLEST_TENSOR_BYTES = 1_000;

    /** Tensor parallelism reduces in every layer. */
    private static final int FEWEST_LAYER_CALLS = 4;

    /** Parameters are gathered in a type that is at most so many times narrower than their gradients'. */
    private static final int NARROWER = 8;

    /** @param isLarge null where the size is not known */
    private record Sort(CollectiveKind kind, @Nullable Boolean isLarge) {}

    public final String run;
    public final JobGroup group;
    public final Traffic total = new Traffic();

    /** Null where no capture of the group has host ops to tell it by. */
    @Nullable
    Boolean carriesGradients;

    /** Whether a group of the same ranks does. */
    boolean sharesRanksWithGradients;

    private final Map<Sort, Traffic> bySort = new LinkedHashMap<>();
    private final Map<CollectiveKind, SortedMap<Long, Traffic>> bySize = new EnumMap<>(CollectiveKind.class);
    private final Set<Long> allToAllSizes = new HashSet<>();
    private final boolean passesStages;
    private int steps = 1;
    private @Nullable CollectiveKind lastLargeKind;
    private long alternations;

    GroupTraffic(String run, JobGroup group, boolean passesStages) {
        this.run = run;
        this.group = group;
        this.passesStages = passesStages;
    }

    void add(int rank, RankCall call, int stepsOfRank) {
        CollectiveKind kind = call.call().key().kind();
        Long bytes = call.messageBytes();
        steps = Math.max(steps, stepsOfRank);
        total.add(rank, call);
        Boolean isLarge = bytes != null ? Boolean.valueOf(bytes >= SMALLEST_TENSOR_BYTES) : null;
        bySort.computeIfAbsent(new Sort(kind, isLarge), unseen -> new Traffic()).add(rank, call);
        if (Boolean.TRUE.equals(isLarge)) {
            alternations += kind == lastLargeKind ? 0 : 1;
            lastLargeKind = kind;
        }
        if (bytes != null && bytes > 0) {
            bySize.computeIfAbsent(kind, unseen -> new TreeMap<>())
                    .computeIfAbsent(Long.highestOneBit(2 * bytes - 1), unseen -> new Traffic())
                    .add(rank, call);
        }
        if (kind == CollectiveKind.ALL_TO_ALL && bytes != null && allToAllSizes.size() <= FEWEST_LAYER_CALLS) {
            allToAllSizes.add(bytes);
        }
    }

    /** As recorded, or else {@code dp} if it carries gradients. */
    public @Nullable String kind() {
        return group.recordedKind != null ? group.recordedKind : Boolean.TRUE.equals(carriesGradients) ? "dp" : null;
    }

    /** As recorded, or else by what it sends; null for a group of another use, or where that cannot be told. */
    public @Nullable ParallelAxis axis() {
        ParallelAxis recorded = group.recordedAxis();
        if (recorded != null || !isOpenToInference()) {
            return recorded;
        }
        long reductions = largeCalls(CollectiveKind.ALL_REDUCE) + largeCalls(CollectiveKind.REDUCE_SCATTER);
        long gathers = largeCalls(CollectiveKind.ALL_GATHER);
        if (Boolean.TRUE.equals(carriesGradients) || (sharesRanksWithGradients && gathers > 0 && reductions == 0)) {
            return ParallelAxis.DATA;
        } else if (group.name == null || passesStages) {
            return group.name != null && bySort.keySet().stream().anyMatch(sort -> sort.kind.isPointToPoint())
                    ? ParallelAxis.PIPELINE
                    : null;
        } else if (allToAllSizes.size() > FEWEST_LAYER_CALLS) {
            // An exchange of sequences or embeddings keeps its few sizes.
            return ParallelAxis.EXPERT;
        } else if (gathersAfterScattering()) {
            return ParallelAxis.DATA;
        }
        // Without backward, FSDP only gathers.
        return Boolean.FALSE.equals(carriesGradients) && reductions >= (long) FEWEST_LAYER_CALLS * steps
                ? ParallelAxis.TENSOR
                : null;
    }

    /** Whether its ranks or its use come from what was sent, and not from the metadata. */
    public boolean isInferred() {
        return !group.hasRecordedRanks || (group.recordedAxis() == null && axis() != null);
    }

    public List<Operation> operations() {
        return bySort.entrySet().stream()
                .map(sort -> new Operation(this, sort.getKey().kind, contentOf(sort.getKey()), sort.getValue()))
                .sorted(Comparator.comparingLong(operation -> -operation.traffic.durationNs()))
                .toList();
    }

    public List<SizeClass> sizes() {
        return bySize.entrySet().stream()
                .flatMap(kind -> kind.getValue().entrySet().stream()
                        .map(size -> new SizeClass(this, kind.getKey(), size.getKey(), size.getValue())))
                .toList();
    }

    /** A group that the framework names for another use, such as Megatron's embd, keeps that. */
    boolean isOpenToInference() {
        return group.recordedAxis() == null && (group.recordedKind == null || group.recordedKind.startsWith("default"));
    }

    private @Nullable Content contentOf(Sort sort) {
        ParallelAxis axis = axis();
        if (Boolean.FALSE.equals(sort.isLarge)) {
            return Content.STATISTICS;
        }
        // The vendor states no traffic for some small calls, so those stay unknown beside calls that have a size.
        if (axis == null
                || (sort.isLarge == null
                        && !bySize.isEmpty()
                        && !sort.kind.isPointToPoint()
                        && total.wireBytes() != null)) {
            return null;
        }
        return switch (axis) {
            case TENSOR, CONTEXT, PIPELINE -> Content.ACTIVATIONS;
            case EXPERT -> Content.TOKENS;
            case DATA ->
                sort.kind.canCarryGradients()
                        ? Content.GRADIENTS
                        : sort.kind == CollectiveKind.ALL_GATHER && gathersWholeModel() ? Content.PARAMETERS : null;
        };
    }

    private boolean gathersWholeModel() {
        return NARROWER * largeBytes(CollectiveKind.ALL_GATHER)
                >= largeBytes(CollectiveKind.ALL_REDUCE) + largeBytes(CollectiveKind.REDUCE_SCATTER);
    }

    /** As a sharded optimizer does, once a step. Sequence parallelism gathers first. */
    private boolean gathersAfterScattering() {
        List<CollectiveKind> order = bySort.keySet().stream()
                .filter(sort -> Boolean.TRUE.equals(sort.isLarge))
                .map(Sort::kind)
                .toList();
        return carriesGradients == null
                && order.equals(List.of(CollectiveKind.REDUCE_SCATTER, CollectiveKind.ALL_GATHER))
                && alternations <= 2L * steps * group.captured.size();
    }

    private long largeCalls(CollectiveKind kind) {
        return large(kind).mapToLong(Traffic::count).sum();
    }

    private long largeBytes(CollectiveKind kind) {
        return large(kind)
                .mapToLong(traffic -> requireNonNullElse(traffic.messageBytes(), 0L))
                .sum();
    }

    private Stream<Traffic> large(CollectiveKind kind) {
        return bySort.entrySet().stream()
                .filter(sort -> sort.getKey().kind == kind && !Boolean.FALSE.equals(sort.getKey().isLarge))
                .map(Map.Entry::getValue);
    }
}
