package dev.ridgeline.ui.timeline;

import dev.ridgeline.bridge.PlaceLink;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.RangeTotals.Lanes;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.run.SelectedRange;
import dev.ridgeline.ui.run.SliceRef;
import dev.ridgeline.ui.run.TimelinePosition;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.tracks.RenderedFrame;
import dev.ridgeline.ui.tracks.Track;
import dev.ridgeline.ui.tracks.TrackLayout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** What the timeline shows, and what the pointer and the keys do to it. */
public final class TimelineViewModel {
    private static final int PICK_PIXELS = 3;
    private static final long AROUND_MOMENT_NS = 5_000_000;

    final RunSession session;
    final TrackList tracks;
    final PathHighlight path;

    public final VisibleTimeRange camera;
    private final FrameRenderer frames;
    private final LatestQueryRunner hovering;
    private final ObservableValue<Optional<Map<String, BitSet>>> matches;

    private final ObjectProperty<RunOutline> outline = new SimpleObjectProperty<>(RunOutline.EMPTY);
    private double scale = 1;

    /** @param matches a search's, by capture */
    public TimelineViewModel(RunSession session, ObservableValue<Optional<Map<String, BitSet>>> matches) {
        this.session = session;
        this.matches = matches;
        this.camera = new VisibleTimeRange(session.run.durationNs());
        this.tracks = new TrackList(session);
        this.path = new PathHighlight(session);
        this.frames = new FrameRenderer(session);
        this.hovering = session.latestQueryRunner();
        Stream.of(camera.viewProperty(), tracks.layout(), tracks.scrollY, matches)
                .forEach(input -> input.subscribe((before, now) -> redraw()));
        session.onReveal(this::reveal);
        session.onCompare(tracks::showTogether);
        session.background.run(() -> RunOutline.of(session, camera.whole), outline::set);
    }

    public ObservableValue<Optional<RenderedFrame>> frame() {
        return frames.frame;
    }

    ObservableValue<RunOutline> outline() {
        return outline;
    }

    /** @param newScale the screen's pixels to a logical one */
    void resize(int width, int height, double newScale) {
        scale = newScale;
        boolean shrinks = height < tracks.height();
        camera.resize(width);
        tracks.resize(height);
        session.focus().getValue().filter(focus -> shrinks).ifPresent(focus -> tracks.keepInSight(focus.position()));
    }

    /** Selects what lies there, or nothing. On a heading it opens or closes that. */
    void click(double x, double y) {
        Optional<TrackLayout.Placed> placed = tracks.at(y);
        if (x < 0 || placed.filter(hit -> hit.track().isHeading()).isPresent()) {
            placed.ifPresent(tracks::toggle);
        } else {
            session.range.set(Optional.empty());
            Optional<Track.PointerPosition> pointer = placed.map(hit -> probeAt(hit, x, y));
            session.select(() -> placed.flatMap(hit -> pointer.flatMap(hit.track()::pick)), null);
        }
    }

    /** Opens or closes the heading that the keyboard is on, or selects what is nearest to the middle of its lane. */
    void activateCursor() {
        tracks.atCursor().ifPresent(placed -> {
            if (placed.track().isHeading()) {
                tracks.toggle(placed);
                return;
            }
            Track.PointerPosition middle = new Track.PointerPosition(
                    camera.view().timeAt(camera.view().width() / 2.0),
                    camera.view().durationNs() / 2,
                    0,
                    placed.expanded());
            session.select(() -> placed.track().pick(middle), null);
        });
    }

    /** What is in view, with the selected slice, or else with the rank at the top. */
    public PlaceLink link() {
        Optional<SelectedItem> focus = session.focus().getValue();
        StoredRun.Member member = focus.map(item -> session.member(item.capture()))
                .or(() -> tracks.at(tracks.layout().getValue().pinnedHeight)
                        .flatMap(top -> session.ranks.stream()
                                .filter(rank -> rank.key()
                                        .equals(TrackKeys.rank(top.track().key())))
                                .findFirst())
                        .map(rank -> rank.members().get(0)))
                .orElse(session.run.members().get(0));
        return new PlaceLink(
                session.run.source(),
                member.id(),
                camera.span().startNs(),
                camera.span().endNs(),
                member.rank(),
                focus.map(SelectedItem::slice).map(SliceRef::slice).orElse(null));
    }

    /** A moment without an end is selected, so that it can be seen. */
    public void goTo(PlaceLink link) {
        Optional<StoredRun.Member> named = session.run.members().stream()
                .filter(each -> each.id().equals(link.capture()))
                .findFirst();
        Long atNs = link.atNs();
        Optional<StoredRun.Member> member = named.or(() -> session.run.members().stream()
                .filter(each -> link.rank() == null || link.rank().equals(each.rank()))
                .min(Comparator.comparing(each -> atNs != null
                        && (each.dense() == null
                                || !each.dense().contains(atNs + session.run.originNs() - each.clockOffsetNs())))));
        String rank = member.map(each -> session.rankOf(each.id()).key()).orElse("");
        Long untilNs = link.untilNs();
        if (atNs != null && (untilNs == null || untilNs <= atNs)) {
            member.ifPresent(each -> session.selectRange(each.id(), new TimeSpan(atNs, atNs + 1)));
            long marginNs = Math.min(AROUND_MOMENT_NS, camera.whole.durationNs() / 20);
            session.reveal(
                    new TimelinePosition(rank, 0, new TimeSpan(atNs - marginNs, atNs + marginNs)),
                    RunSession.Move.EXACTLY);
            return;
        }
        TimeSpan span = atNs == null || untilNs == null ? camera.span() : new TimeSpan(atNs, untilNs);
        session.reveal(new TimelinePosition(rank, 0, span), RunSession.Move.EXACTLY);
        Integer slice = link.slice();
        if (slice != null && named.isPresent()) {
            String id = named.get().id();
            session.background.run(
                    () -> Optional.of(session.capture(id))
                            .filter(capture -> slice < capture.timeline().sliceCount)
                            .map(capture -> capture.positionOf(slice)),
                    found -> found.ifPresent(position -> {
                        tracks.reveal(position);
                        session.select(new SliceRef(id, slice), null);
                    }));
        }
    }

    void describe(double x, double y, Consumer<Optional<String>> answer) {
        Optional<TrackLayout.Placed> placed = tracks.at(y);
        Optional<Track.PointerPosition> pointer = placed.map(hit -> probeAt(hit, x, y));
        hovering.submit(
                progress -> placed.flatMap(
                        hit -> x < 0 ? Optional.of(hit.title()) : pointer.flatMap(hit.track()::describe)),
                answer);
    }

    void stopDescribing() {
        hovering.cancel();
    }

    /** Selects a span across the visible tracks between two heights. */
    void selectRange(TimeSpan span, double oneY, double otherY) {
        int ceiling = tracks.layout().getValue().pinnedHeight;
        selectRange(
                span,
                tracks.visible().stream()
                        .filter(placed -> placed.bottom() > Math.min(oneY, otherY)
                                && (placed.pinned() ? placed.top() : Math.max(ceiling, placed.top()))
                                        <= Math.max(oneY, otherY))
                        .toList());
    }

    /** Selects a span across every track that is not hidden or filtered out. */
    void selectRange(TimeSpan span) {
        selectRange(span, tracks.layout().getValue().all());
    }

    void selectRangeOfFocus() {
        session.focus()
                .getValue()
                .map(SelectedItem::position)
                .filter(position -> position.span().durationNs() > 0)
                .ifPresent(position -> {
                    selectRange(
                            position.span(),
                            tracks.layout().getValue().all().stream()
                                    .filter(placed -> TrackKeys.rank(
                                                    placed.track().key())
                                            .equals(TrackKeys.rank(position.track())))
                                    .toList());
                });
    }

    void zoomToRange() {
        session.range.get().map(SelectedRange::span).ifPresent(camera::show);
    }

    void zoomToSelection() {
        session.focus()
                .getValue()
                .map(SelectedItem::position)
                .ifPresentOrElse(position -> reveal(position, RunSession.Move.ZOOM), this::zoomToRange);
    }

    void selectBeside(int direction) {
        session.focus()
                .getValue()
                .ifPresent(from -> tracks.find(from.position().track())
                        .ifPresent(track ->
                                session.select(() -> track.adjacentItem(from, direction), RunSession.Move.SCROLL)));
    }

    void follow(SelectedItem.LinkDirection way) {
        session.focus()
                .getValue()
                .map(from -> from.steps().get(way))
                .ifPresent(slice -> session.select(slice, RunSession.Move.SCROLL));
    }

    void clearSelection() {
        session.range.set(Optional.empty());
        session.select(Optional::empty, null);
        tracks.cursor.set("");
    }

    void redraw() {
        frames.show(new RenderedFrame.Request(
                camera.view(),
                tracks.layout().getValue(),
                tracks.scrollY.get(),
                tracks.height(),
                scale,
                matches.getValue().orElse(null)));
    }

    private void reveal(TimelinePosition position, RunSession.Move move) {
        tracks.reveal(position);
        switch (move) {
            case ZOOM -> camera.frame(position.span());
            case EXACTLY -> camera.show(position.span());
            default -> camera.bringIntoView(position.span());
        }
    }

    /** An expanded heading stands for nothing, since its lanes are there to be chosen. Our own lanes alone select their whole ranks. */
    private void selectRange(TimeSpan span, List<TrackLayout.Placed> across) {
        Set<String> ranks = across.stream()
                .map(placed -> TrackKeys.rank(placed.track().key()))
                .collect(Collectors.toSet());
        List<TrackLayout.Placed> shaded = !countedOf(across).isEmpty()
                ? across
                : tracks.layout().getValue().all().stream()
                        .filter(placed ->
                                ranks.contains(TrackKeys.rank(placed.track().key())))
                        .toList();
        List<Track> counted = countedOf(shaded);
        session.range.set(Optional.of(new SelectedRange(
                span,
                shaded.stream().map(placed -> placed.track().key()).collect(Collectors.toSet()),
                progress -> lanesOf(counted, progress))));
    }

    private static List<Track> countedOf(List<TrackLayout.Placed> tracks) {
        return tracks.stream()
                .filter(placed -> placed.track().hasSlices() && !(placed.track().isHeading() && placed.expanded()))
                .map(TrackLayout.Placed::track)
                .toList();
    }

    /** Each lane once, and each capture's together. */
    private static List<Lanes> lanesOf(List<Track> chosen, Progress progress) {
        Map<CaptureTimeline, Lanes> byCapture = new LinkedHashMap<>();
        for (Track track : chosen) {
            progress.advance(0);
            track.lanes()
                    .forEach(more -> byCapture
                            .computeIfAbsent(
                                    more.timeline(), timeline -> new Lanes(timeline, more.shiftNs(), new ArrayList<>()))
                            .lanes()
                            .addAll(more.lanes()));
        }
        return byCapture.values().stream()
                .map(all -> new Lanes(
                        all.timeline(),
                        all.shiftNs(),
                        all.lanes().stream().distinct().toList()))
                .toList();
    }

    private Track.PointerPosition probeAt(TrackLayout.Placed placed, double x, double y) {
        Viewport view = camera.view();
        return new Track.PointerPosition(
                view.startNs() + (long) (x * view.nsPerPixel()),
                Math.round(PICK_PIXELS * view.nsPerPixel()),
                (int) Math.min(y - placed.top(), placed.height() - 2) / Track.ROW_HEIGHT,
                placed.expanded());
    }
}
