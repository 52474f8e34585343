package dev.ridgeline.findings;

import dev.ridgeline.analysis.kernels.KernelSample;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.LongSummaryStatistics;

/** A way in which single tasks, or a few in a row, lose time. Its sentences are in the bundle {@code rule}, under its id. */
interface KernelRule {
    /** What a recording must have for a rule to judge it. */
    enum Need {

        /** Or else the operators that launched them. */
        TYPES,
        CORES,
        SHAPES,
        RATIOS,
        /** Whether shapes are dynamic, and the launch calls. */
        STATES,
        OPERATORS,
        TRANSFERS,
        TRANSPORTS,
        SUB_TASKS
    }

    /**
     * The most that some tasks could save.
     *
     * @param idleNs the part that is the device waiting for the host
     */
    record Claim(List<KernelSample.Task> tasks, long savedNs, long idleNs) {
        static Claim of(KernelSample.Task task, double savedNs) {
            return new Claim(List.of(task), Math.round(savedNs), 0);
        }

        /** All but the longest go, with the waits for their launches. */
        static Claim ofFusing(List<KernelSample.Task> tasks) {
            LongSummaryStatistics durations =
                    tasks.stream().mapToLong(KernelSample.Task::durationNs).summaryStatistics();
            long idleNs = idleBetween(tasks);
            return new Claim(tasks, durations.getSum() - durations.getMax() + idleNs, idleNs);
        }

        static long idleBetween(List<KernelSample.Task> tasks) {
            return tasks.stream()
                    .skip(1)
                    .mapToLong(task -> task.idleBefore().hostNs())
                    .sum();
        }
    }

    String id();

    /** Where its sentences are, if several rules share an id. */
    default String key() {
        return id();
    }

    Need need();

    default boolean isOnlyForNpus() {
        return false;
    }

    /** @param free the tasks that no earlier rule has priced, by start */
    List<Claim> claimsIn(SampledRank rank, List<KernelSample.Task> free);

    default Message headline(SampledRank rank, List<Claim> claims, long priceNs) {
        return Message.of("rule." + key() + ".found", Message.duration(priceNs), rank.sample.member.rankTitle());
    }

    /** The kinds of task that lose most. */
    default List<Message> evidence(SampledRank rank, List<Claim> claims) {
        return KernelEvidence.largestOf(rank, claims);
    }
}
