package dev.ridgeline.whatif.graph;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.Bucket;
import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A job without a device: its operators are the host's chain, and a wait for a collective is only a pause in it. */
final class OperatorChain {
    /** A thread that runs nothing for this long has waited. */
    private static final long LEAST_WAIT_NS = 200_000;

    /** A worker wakes the waiting thread first, and may close its own event this much later. */
    private static final long LATE_CLOSE_NS = 2_000_000;

    private final GraphDraft draft;
    private final CaptureWork work;

    /** The operators and the calls of collectives, in order. */
    private final List<Task> chain;

    /** For each of them, when the thread had finished all before it. */
    private final long[] freeNs;

    private final long[] issuesNs;
    private final Map<Integer, List<Task>> awaitedBefore = new HashMap<>();

    private OperatorChain(GraphDraft draft, CaptureWork work) {
        this.draft = draft;
        this.work = work;
        chain = work.byIssue();
        issuesNs = chain.stream().mapToLong(Task::orderNs).toArray();
        freeNs = new long[chain.size()];
        freeNs[0] = issuesNs[0];
        for (int place = 1; place < freeNs.length; place++) {
            Task before = chain.get(place - 1);
            freeNs[place] = Math.max(freeNs[place - 1], before.isCollective() ? before.orderNs() : before.endNs);
        }
    }

    static void add(GraphDraft draft, CaptureWork work) {
        OperatorChain operators = new OperatorChain(draft, work);
        operators.findWaits();
        operators.addChain();
    }

    private void findWaits() {
        Map<Integer, List<Integer>> copiesOfStep = Lists.groupBy(
                IntStream.range(0, chain.size())
                        .filter(place -> chain.get(place).copiesBack)
                        .boxed()
                        .toList(),
                place -> chain.get(place).step);
        Map<Integer, Integer> ofBucket = new HashMap<>();
        work.steps.forEach(
                (step, detail) -> findWaitsForBuckets(detail, copiesOfStep.getOrDefault(step, List.of()), ofBucket));
        for (int place = 0; place < chain.size(); place++) {
            Task task = chain.get(place);
            int next = !task.isCollective()
                    ? chain.size()
                    : ofBucket.getOrDefault(task.slice, -1) > place
                            ? requireNonNull(ofBucket.get(task.slice))
                            : waitFor(place);
            if (next < chain.size()) {
                task.endNs = Math.max(task.startNs, Math.min(task.endNs, issuesNs[next]));
                awaitedBefore.computeIfAbsent(next, unseen -> new ArrayList<>()).add(task);
            }
        }
    }

    /** DDP needs a bucket where it copies the first of its gradients back. It makes views of them in between. */
    private void findWaitsForBuckets(StepDetail step, List<Integer> copies, Map<Integer, Integer> ofBucket) {
        if (copies.isEmpty()
                || copies.size()
                        != step.buckets().stream()
                                .mapToInt(bucket -> requireNonNullElse(bucket.gradientCount(), 0))
                                .sum()) {
            return;
        }
        int copied = 0;
        for (Bucket bucket : step.buckets()) {
            int gradients = requireNonNullElse(bucket.gradientCount(), 0);
            if (gradients > 0) {
                int first = copies.get(copied);
                int from = first;
                while (from > 0
                        && !chain.get(from - 1).copiesBack
                        && !chain.get(from - 1).isCollective()
                        && first - from <= gradients) {
                    from--;
                }
                ofBucket.put(
                        bucket.slice(),
                        IntStream.rangeClosed(from, first)
                                .boxed()
                                .max(Comparator.comparingLong(this::pauseBefore))
                                .orElseThrow());
            }
            copied += gradients;
        }
    }

    /** The place before which the thread needs the collective that it called at this one. */
    private int waitFor(int called) {
        Task task = chain.get(called);
        int atEnd = Math.max(called + 1, BinarySearch.firstAbove(issuesNs, issuesNs.length, task.endNs - 1));
        if (called + 1 < chain.size()
                && (task.lane == task.issueLane || 2 * pauseBefore(called + 1) >= task.endNs - task.orderNs())) {
            return called + 1;
        }
        for (int place = Math.min(atEnd, chain.size() - 1);
                place > called && issuesNs[place] >= task.endNs - LATE_CLOSE_NS;
                place--) {
            if (Math.min(task.endNs, issuesNs[place]) - freeNs[place] >= LEAST_WAIT_NS) {
                return place;
            }
        }
        // A wait that did not block leaves no sign. Parameters are fetched one module ahead, and the optimizer needs
        // everything.
        return IntStream.range(atEnd, chain.size())
                .filter(place -> chain.get(place).phase == PhaseSpan.Phase.OPTIMIZER
                        || chain.get(place).step != task.step
                        || (gathers(task) && gathers(chain.get(place))))
                .findFirst()
                .orElse(chain.size());
    }

    private static boolean gathers(Task task) {
        return task.call != null && task.call.call().key().kind() == CollectiveKind.ALL_GATHER;
    }

    private long pauseBefore(int place) {
        return issuesNs[place] - freeNs[place];
    }

    private void addChain() {
        HostThread host = new HostThread(draft, work, chain.get(0));
        Map<Integer, Task> lastOfWorker = new HashMap<>();
        for (int place = 0; place < chain.size(); place++) {
            Task task = chain.get(place);
            List<Task> awaited = awaitedBefore.get(place);
            if (awaited != null) {
                // What follows the wait, such as the next step's data loader, is work again.
                host.waitFor(
                        awaited,
                        Math.max(
                                host.nowNs(),
                                awaited.stream()
                                        .mapToLong(each -> each.endNs)
                                        .max()
                                        .orElseThrow()),
                        task);
            }
            host.workUntil(issuesNs[place], task);
            if (task.isCollective()) {
                addCollective(task, host.last(), lastOfWorker.put(task.lane, task));
            } else {
                host.run(task);
            }
        }
    }

    private void addCollective(Task task, int called, @Nullable Task before) {
        draft.addTask(task, Category.START_UP);
        boolean isQueued = before != null && before.lane != before.issueLane && before.endNs <= task.startNs;
        int wakeUp = draft.nodes.add(
                Category.START_UP,
                task.startNs - Math.max(task.orderNs(), isQueued ? requireNonNull(before).endNs : Long.MIN_VALUE),
                draft.capture,
                task);
        draft.edges.addEdge(called, wakeUp);
        if (isQueued) {
            draft.edges.addEdge(requireNonNull(before).endNode, wakeUp);
        }
        draft.edges.addEdge(wakeUp, task.startNode);
    }
}
