package dev.ridgeline.ui.timeline;

import dev.ridgeline.findings.Finding;
import dev.ridgeline.model.Missing;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SliceRef;
import dev.ridgeline.ui.run.TimelinePosition;
import dev.ridgeline.whatif.CriticalPath;
import dev.ridgeline.whatif.graph.Category;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The critical path on the timeline, and the walk along it. It is worked out when it is first shown. */
final class PathHighlight {
    /** @param position on its rank's heading if it is no slice */
    record Stop(TimelinePosition position, CriticalPath.Piece piece) {}

    /** In order of start; none while it is not shown. */
    final ObjectProperty<List<Stop>> stops = new SimpleObjectProperty<>(List.of());

    private final RunSession session;
    private final LatestQueryRunner asking;
    private int reached = Missing.INDEX;

    PathHighlight(RunSession session) {
        this.session = session;
        asking = session.latestQueryRunner();
    }

    void toggle() {
        reached = Missing.INDEX;
        if (stops.get().isEmpty()) {
            asking.submit(progress -> findStops(), stops::set);
        } else {
            stops.set(List.of());
        }
    }

    /** The walk begins at the first stop from that time on. */
    void step(int direction, long fromNs) {
        List<Stop> all = stops.get();
        if (all.isEmpty()) {
            asking.submit(progress -> findStops(), found -> {
                stops.set(found);
                if (!found.isEmpty()) {
                    step(direction, fromNs);
                }
            });
            return;
        }
        int next = reached == Missing.INDEX
                ? (int) all.stream()
                        .takeWhile(stop -> stop.position.span().startNs() < fromNs)
                        .count()
                : reached + direction;
        reached = Math.max(0, Math.min(all.size() - 1, next));
        CriticalPath.Piece piece = all.get(reached).piece;
        if (piece.slice() != null) {
            session.range.set(Optional.empty());
            session.select(new SliceRef(piece.member().id(), piece.slice()), RunSession.Move.SCROLL);
        } else {
            session.select(Optional::empty, null);
            session.reveal(new Finding.TimelineLocation(piece.member(), null, piece.span(), null));
        }
    }

    private List<Stop> findStops() {
        return CriticalPath.allOf(session.whatIf()).stream()
                .flatMap(path -> path.pieces().stream())
                .filter(piece -> piece.category() != Category.TASK_START)
                .sorted(Comparator.comparingLong(piece -> piece.span().startNs()))
                .map(this::stopOf)
                .toList();
    }

    private Stop stopOf(CriticalPath.Piece piece) {
        TimelinePosition lane = piece.slice() == null
                ? new TimelinePosition(session.rankOf(piece.member().id()).key(), 0, piece.span())
                : session.capture(piece.member().id()).positionOf(piece.slice());
        return new Stop(new TimelinePosition(lane.track(), lane.row(), piece.span()), piece);
    }
}
