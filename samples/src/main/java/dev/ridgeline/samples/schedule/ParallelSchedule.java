package dev.ridgeline.samples.schedule;

import dev.ridgeline.samples.job.Group;
import dev.ridgeline.samples.job.Operands;
import dev.ridgeline.samples.job.ParallelWorkload;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** When everything happens on every rank of a parallel job. A device runs its tasks in order, and a collective holds it until all have come. */
public final class ParallelSchedule {
    private static final long TASK_GAP_NS = 1_370;
    private static final long START_UP_NS = 20_000;
    private static final double BYTES_PER_NS = 20;

    /** One rank with all that it has done. */
    public static final class Rank {
        public final Worker worker;
        public final List<Group> groups;
        public final List<Step> steps = new ArrayList<>();

        /** Of each send and receive, by the id of its launch. */
        public final Map<Long, PipelinePhase> phases = new HashMap<>();

        private final StageProgram program;
        private final Map<String, Long> callsInGroup = new HashMap<>();
        private Step.DeviceEvents events = Step.DeviceEvents.none();
        private long freeNs;
        private int taskId;

        Rank(ParallelWorkload workload, int rank, Group world) {
            worker = Worker.of(rank, Worker.usualStartNs(rank));
            program = new StageProgram(workload, rank, world);
            groups = List.of(world, program.tensor, program.data, program.pipeline, program.experts);
        }

        private long nextStartNs() {
            return Math.max(freeNs, program.tasks.element().launch().call().endNs()) + TASK_GAP_NS;
        }

        private StageProgram.Call call() {
            return (StageProgram.Call) program.tasks.element();
        }
    }

    public final List<Rank> ranks;
    private final ParallelWorkload workload;

    public ParallelSchedule(ParallelWorkload workload) {
        this.workload = workload;
        Group world = Group.world(workload.layout().ranks());
        ranks = world.ranks().stream()
                .map(rank -> new Rank(workload, rank, world))
                .toList();
        for (int step = 0; step < workload.steps(); step++) {
            play(ParallelWorkload.FIRST_STEP + step);
        }
    }

    private void play(int number) {
        long[] startsNs =
                ranks.stream().mapToLong(rank -> rank.program.host.nowNs()).toArray();
        ranks.forEach(rank -> rank.program.launchStep());
        Map<List<Object>, List<Rank>> waiting = new HashMap<>();
        for (Deque<Rank> running = new ArrayDeque<>(ranks); !running.isEmpty(); ) {
            Rank rank = running.remove();
            runKernels(rank);
            if (!rank.program.tasks.isEmpty()) {
                StageProgram.Call call = rank.call();
                boolean isMessage = call.kind().isPointToPoint();
                List<Object> meeting =
                        List.of(call.group().name(), isMessage ? Math.min(call.peer(), rank.worker.rank()) : -1);
                List<Rank> come = waiting.computeIfAbsent(meeting, unseen -> new ArrayList<>());
                come.add(rank);
                if (come.size() == (isMessage ? 2 : call.group().ranks().size())) {
                    communicate(come);
                    running.addAll(come);
                    waiting.remove(meeting);
                }
            }
        }
        if (!waiting.isEmpty()) {
            throw new IllegalStateException("the schedule deadlocks in " + waiting.keySet());
        }
        ranks.forEach(rank -> finishStep(rank, number, startsNs[rank.worker.rank()]));
    }

    private static void runKernels(Rank rank) {
        while (rank.program.tasks.peek() instanceof StageProgram.Compute task) {
            Span span = Span.lasting(rank.nextStartNs(), task.durationNs());
            rank.events
                    .kernels()
                    .add(new Kernel(
                            task.launch(),
                            task.operator(),
                            task.phase(),
                            Operands.of(task.input()),
                            ++rank.taskId,
                            span));
            rank.freeNs = span.endNs();
            rank.program.tasks.remove();
        }
    }

    /** It lasts as long as its slowest link. */
    private void communicate(List<Rank> members) {
        long joinedNs = members.stream().mapToLong(Rank::nextStartNs).max().orElseThrow();
        List<Collective.Route> routes = members.stream().map(this::routeOf).toList();
        long transitNs =
                routes.stream().mapToLong(Collective.Route::linkNs).max().orElseThrow();
        for (int index = 0; index < members.size(); index++) {
            Rank rank = members.get(index);
            StageProgram.Call call = rank.call();
            Span span = new Span(rank.nextStartNs(), joinedNs + START_UP_NS + transitNs);
            rank.events
                    .collectives()
                    .add(new Collective(
                            call.launch(),
                            rank.callsInGroup.merge(call.group().name(), 1L, Long::sum) - 1,
                            call.payload(),
                            ++rank.taskId,
                            span,
                            joinedNs - span.startNs(),
                            call.receives() ? transitNs : 0,
                            routes.get(index)));
            if (call.kind().isPointToPoint()) {
                rank.phases.put(call.launch().id(), call.phase());
            }
            rank.freeNs = span.endNs();
            rank.program.tasks.remove();
        }
    }

    private Collective.Route routeOf(Rank rank) {
        StageProgram.Call call = rank.call();
        long wireBytes = call.receives()
                ? call.kind()
                        .wireBytes(call.payload().bytes(), call.group().ranks().size())
                : 0;
        double slowdown = workload.linkSlowdown().getOrDefault(Set.of(rank.worker.rank(), call.peer()), 1.0);
        return new Collective.Route(
                call.kind(),
                call.group(),
                call.peer(),
                wireBytes,
                Math.round((double) wireBytes / BYTES_PER_NS * slowdown));
    }

    private static void finishStep(Rank rank, int number, long startNs) {
        Host host = rank.program.host;
        host.op("aten::item", () -> host.waitUntil(rank.freeNs));
        host.work(TASK_GAP_NS);
        HostOp marker = new HostOp(
                "ProfilerStep#" + number,
                HostThread.MAIN,
                new Span(startNs, host.nowNs()),
                List.of(),
                HostOp.NO_SEQUENCE,
                List.of(),
                null);
        rank.steps.add(new Step(number, marker, host.takeEvents(), rank.events, List.of(), List.of(), 0));
        rank.events = Step.DeviceEvents.none();
    }
}
