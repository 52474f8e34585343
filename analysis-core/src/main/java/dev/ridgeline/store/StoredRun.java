package dev.ridgeline.store;

import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.RunSummary;
import dev.ridgeline.text.Message;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run as the catalog has it: enough to list it and choose among its captures without opening one.
 *
 * @param members by rank, then by time
 * @param job null unless it came in packs
 */
public record StoredRun(
        String name,
        String source,
        List<Member> members,
        RoleMap roleMap,
        @Nullable Job job) implements RunSummary {
    /**
     * The whole run in another workspace, of which this one may have only some ranks. It is stored.
     *
     * @param dense so that times count from the same origin here
     */
    public record Job(String id, TimeSpan dense, int captures) {}

    /** One capture in its run. */
    public record Member(
            String id,
            Path folder,
            @Nullable Integer rank,
            @Nullable Integer device,
            @Nullable String role,
            ClockOffset clock,
            @Nullable TimeSpan dense,
            boolean partial,
            KernelMap kernelMap) {
        /** What to add to the capture's times to put them on the run's clock. */
        public long clockOffsetNs() {
            return clock.offsetNs();
        }

        public StoredCapture open() {
            return new StoredCapture(folder, Manifest.read(folder), kernelMap);
        }

        private Member with(ClockOffset otherClock, KernelMap map) {
            return new Member(id, folder, rank, device, role, otherClock, dense, partial, map);
        }

        /** How messages refer to it. */
        public Message title() {
            return role == null ? rankTitle() : Message.of("common.with_role", rankTitle(), role);
        }

        /** Alike for all captures of one rank. */
        public Message rankTitle() {
            return titleOf(rank, device, id);
        }

        static Message titleOf(@Nullable Integer rank, @Nullable Integer device, String id) {
            return rank != null
                    ? Message.of("common.rank", rank)
                    : device != null ? Message.of("common.device", device) : Message.of("common.capture", id);
        }
    }

    /** The same run with every time as it was recorded. */
    public StoredRun unaligned() {
        return new StoredRun(
                name,
                source,
                members.stream()
                        .map(member -> member.with(ClockOffset.AS_RECORDED, member.kernelMap))
                        .toList(),
                roleMap,
                members.isEmpty() ? job : null);
    }

    public StoredRun withKernelMap(KernelMap map) {
        return withEach(member -> member.with(member.clock, map));
    }

    private StoredRun withEach(UnaryOperator<Member> change) {
        return new StoredRun(name, source, members.stream().map(change).toList(), roleMap, job);
    }

    public StoredRun without(Set<Member> others) {
        return new StoredRun(
                name,
                source,
                members.stream().filter(member -> !others.contains(member)).toList(),
                roleMap,
                job);
    }

    public StoredRun withRoleMap(RoleMap other) {
        return new StoredRun(name, source, members, other, job);
    }

    /** Advice on what to record is written for torch_npu. This puts it into the terms of the profiler that was used. */
    public UnaryOperator<Message> wording() {
        if (members.isEmpty()) {
            return UnaryOperator.identity();
        }
        Manifest first = members.get(0).open().manifest();
        String format = first.source().format();
        if (format.equals("kineto")) {
            boolean computesOnHost = Boolean.TRUE.equals(first.withoutDevice());
            return message -> (computesOnHost ? message.inVariant("cpu") : message).inVariant(format);
        }
        String profiler = format.startsWith("mindspore") || format.equals("msprof_iterations")
                ? "mindspore"
                : format.startsWith("msprof") ? "msprof" : null;
        return profiler == null ? UnaryOperator.identity() : message -> message.inVariant(profiler);
    }

    /** The hull of the captures' dense ranges, on the run's clock. */
    public TimeSpan dense() {
        return job != null
                ? job.dense
                : members.stream()
                        .flatMap(member ->
                                Stream.ofNullable(member.dense()).map(span -> span.shifted(member.clockOffsetNs())))
                        .reduce(TimeSpan::spanning)
                        .orElse(new TimeSpan(0, 0));
    }

    @Override
    public long originNs() {
        return dense().startNs();
    }

    @Override
    public long durationNs() {
        return dense().durationNs();
    }

    @Override
    public int captureCount() {
        return members.size();
    }

    @Override
    public List<Integer> ranks() {
        return Lists.distinctSorted(members, Member::rank);
    }

    @Override
    public List<String> roles() {
        return Lists.distinctSorted(members, Member::role);
    }

    @Override
    public boolean partial() {
        return members.stream().anyMatch(Member::partial);
    }
}
