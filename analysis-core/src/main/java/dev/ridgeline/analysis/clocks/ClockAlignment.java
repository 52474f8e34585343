package dev.ridgeline.analysis.clocks;

import dev.ridgeline.store.Clock;
import dev.ridgeline.store.Seat;
import dev.ridgeline.store.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a run's ranks on the clock of the lowest, each by the collectives that it shares with those already placed. */
public final class ClockAlignment {
    /** Ranks of one host share its clock, unless they plainly do not. */
    private static final long SAME_HOST_NS = 1_000_000;

    /** A clock that one or more ranks read. */
    private record Source(@Nullable String host, long offsetNs) {}

    private final CallReader reader = new CallReader();
    private final Map<Channel, OffsetSearch.Ends> known = new HashMap<>();
    private final List<Source> sources = new ArrayList<>();
    private final Map<String, Clock> clocks = new HashMap<>();

    private ClockAlignment() {}

    /** Estimates and stores the run's clocks, if a capture has joined it since that was last done. */
    public static void update(Workspace workspace, String name) {
        workspace
                .findRun(name)
                .filter(run ->
                        run.members().stream().anyMatch(member -> member.clock().pairs() == null))
                .ifPresent(run -> workspace.setClocks(name, new ClockAlignment().estimate(Seat.allOf(run))));
    }

    private Map<String, Clock> estimate(List<Seat> seats) {
        if (seats.size() == 1) {
            set(seats.get(0), new Clock(0, null, 0));
            return clocks;
        }
        List<Waiting> waiting = new ArrayList<>();
        for (Seat seat : seats) {
            List<Call> calls = synchronizing(seat);
            if (known.isEmpty()) {
                start(seat, calls);
            } else if (!place(seat, calls)) {
                waiting.add(new Waiting(seat, calls.stream().map(Call::channel).collect(Collectors.toSet())));
            }
        }
        while (!waiting.isEmpty()) {
            // A rank that shares nothing with the lowest may share a group with one that has been placed since.
            if (!waiting.removeIf(this::tryAgain)) {
                Seat next = waiting.remove(0).seat;
                start(next, synchronizing(next));
            }
        }
        return clocks;
    }

    /** @param untried its channels that were not known when it was last tried */
    private record Waiting(Seat seat, Set<Channel> untried) {}

    private boolean tryAgain(Waiting rank) {
        return rank.untried.removeIf(known::containsKey) && place(rank.seat, synchronizing(rank.seat));
    }

    /** Nothing ties this rank to the earlier ones, so it keeps its host's offset, or none. */
    private void start(Seat seat, List<Call> calls) {
        String host = hostOf(seat);
        long offsetNs = sources.stream()
                .filter(source -> host != null && host.equals(source.host))
                .mapToLong(Source::offsetNs)
                .findFirst()
                .orElse(0);
        sources.add(new Source(host, offsetNs));
        set(seat, new Clock(offsetNs, null, 0));
        learn(calls, offsetNs);
    }

    private boolean place(Seat seat, List<Call> calls) {
        List<Call> shared =
                calls.stream().filter(call -> known.containsKey(call.channel())).toList();
        Optional<OffsetSearch.Fit> found = shared.isEmpty() ? Optional.empty() : new OffsetSearch(known, shared).best();
        found.ifPresent(fit -> {
            long offsetNs = sourceOf(hostOf(seat), fit).offsetNs;
            set(
                    seat,
                    new Clock(offsetNs, Math.max(fit.residualNs(), Math.abs(fit.offsetNs() - offsetNs)), fit.pairs()));
            learn(calls, offsetNs);
        });
        return found.isPresent();
    }

    /** Ranks that already agree get one offset, so that what they recorded of each other stays as it is. */
    private Source sourceOf(@Nullable String host, OffsetSearch.Fit fit) {
        for (Source source : sources) {
            long agreementNs = host != null && host.equals(source.host) ? SAME_HOST_NS : OffsetSearch.AGREEMENT_NS;
            if (Math.abs(fit.offsetNs() - source.offsetNs) <= Math.max(agreementNs, 2 * fit.residualNs())) {
                return source;
            }
        }
        sources.add(new Source(host, fit.offsetNs()));
        return sources.get(sources.size() - 1);
    }

    private void learn(List<Call> calls, long offsetNs) {
        calls.stream()
                .filter(call -> !known.containsKey(call.channel()))
                .collect(Collectors.groupingBy(Call::channel))
                .forEach((channel, own) -> known.put(
                        channel,
                        new OffsetSearch.Ends(
                                own.stream()
                                        .mapToLong(call -> call.endNs() + offsetNs)
                                        .toArray(),
                                own.stream().<@Nullable String>map(Call::step).toList())));
    }

    private List<Call> synchronizing(Seat seat) {
        return reader.read(seat).stream()
                .filter(call -> call.channel().synchronizes())
                .toList();
    }

    private void set(Seat seat, Clock clock) {
        seat.members().forEach(member -> clocks.put(member.id(), clock));
    }

    private static @Nullable String hostOf(Seat seat) {
        return seat.members().get(0).open().manifest().host();
    }
}
