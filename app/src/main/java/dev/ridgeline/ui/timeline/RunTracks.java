package dev.ridgeline.ui.timeline;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.analysis.CaptureAnalysis;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.timeline.CounterSeries;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.ui.support.Messages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Lays a run out as ranks, each with our lanes on top and the vendor's below. A rank is read when it is first opened. */
final class RunTracks {
    /** More ranks than this start closed. */
    private static final int OPEN_RANKS = 8;

    /** With more ranks than this, the vendor's lanes start closed, so that ours can be compared. */
    private static final int RANKS_IN_DETAIL = 2;

    private RunTracks() {}

    static List<Heading> of(StoredRun run, Advice advice) {
        long originNs = run.originNs();
        boolean inDetail = run.members().size() <= RANKS_IN_DETAIL;
        List<Heading> ranks = new ArrayList<>();
        for (StoredRun.Member member : run.members()) {
            ranks.add(Heading.rank(
                    member.title(),
                    ranks.size() < OPEN_RANKS,
                    () -> load(member, member.clockOffsetNs() - originNs, advice, inDetail)));
        }
        return ranks;
    }

    private static List<Track> load(StoredRun.Member member, long shiftNs, Advice advice, boolean inDetail) {
        StoredCapture stored = member.open();
        List<Track> tracks = new ArrayList<>(
                DerivedLanes.of(CaptureAnalysis.of(stored, shiftNs, true).steps(), advice));
        boolean nothingDerived = tracks.isEmpty();
        OpenCapture capture = new OpenCapture(stored, shiftNs);
        Map<String, List<Lane>> groups = capture.timeline.lanes().stream()
                .sorted(Comparator.comparing(lane -> lane.role() == LaneRole.COUNTER))
                .collect(Collectors.groupingBy(RunTracks::groupOf, LinkedHashMap::new, Collectors.toList()));
        groups.forEach((title, lanes) -> {
            LaneRole role = lanes.get(0).role();
            boolean onDevice = role == LaneRole.DEVICE_STREAM || role == LaneRole.COLLECTIVES;
            boolean open = nothingDerived ? onDevice || (inDetail && role != LaneRole.COUNTER) : onDevice && inDetail;
            tracks.add(Heading.group(
                    title,
                    open || groups.size() == 1,
                    lanes.stream().map(lane -> trackOf(capture, lane)).toList()));
        });
        return tracks;
    }

    private static String groupOf(Lane lane) {
        return switch (lane.role()) {
            case COUNTER -> Messages.get("lane.counters");
            case COLLECTIVE_PLANE -> Messages.get("lane.planes", lane.process());
            default -> lane.process();
        };
    }

    private static Track trackOf(OpenCapture capture, Lane lane) {
        CounterSeries counter = lane.counter();
        return counter == null
                ? new StoredTrack(capture, lane)
                : new CounterTrack(lane.name(), counter, capture.shiftNs);
    }
}
