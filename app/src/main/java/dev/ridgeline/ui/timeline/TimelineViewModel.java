package dev.ridgeline.ui.timeline;

import dev.ridgeline.io.Progress;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.RangeTotals.Lanes;
import dev.ridgeline.timeline.TimelineRaster;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.run.SelectedRange;
import dev.ridgeline.ui.run.TimelinePosition;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.tracks.RenderedFrame;
import dev.ridgeline.ui.tracks.Track;
import dev.ridgeline.ui.tracks.TrackLayout;
import java.util.ArrayList;
import java.util.BitSet;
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

    final RunSession session;
    final TrackList tracks;
    final PathHighlight path;

    public final VisibleTimeRange camera;
    private final LatestQueryRunner drawing;
    private final LatestQueryRunner hovering;
    private final ObservableValue<Optional<Map<String, BitSet>>> matches;
    private final ObjectProperty<Optional<RenderedFrame>> frame = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<RunOutline> outline = new SimpleObjectProperty<>(RunOutline.EMPTY);
    private double scale = 1;

    /** Only the drawing channel touches it, and the view copies each frame before the next is begun. */
    private TimelineRaster raster = new TimelineRaster(1, 1);

    /** @param matches a search's, by capture */
    public TimelineViewModel(RunSession session, ObservableValue<Optional<Map<String, BitSet>>> matches) {
        this.session = session;
        this.matches = matches;
        this.camera = new VisibleTimeRange(session.run.durationNs());
        this.tracks = new TrackList(session);
        this.path = new PathHighlight(session);
        this.drawing = session.latestQueryRunner();
        this.hovering = session.latestQueryRunner();
        Stream.of(camera.viewProperty(), tracks.layout(), tracks.scrollY, matches)
                .forEach(input -> input.subscribe((before, now) -> redraw()));
        session.onReveal(this::reveal);
        session.background.run(() -> RunOutline.of(session, camera.whole), outline::set);
    }

    public ObservableValue<Optional<RenderedFrame>> frame() {
        return frame;
    }

    ObservableValue<RunOutline> outline() {
        return outline;
    }

    /** @param newScale the screen's pixels to a logical one */
    void resize(int width, int height, double newScale) {
        scale = newScale;
        camera.resize(width);
        tracks.resize(height);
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
    }

    void redraw() {
        RenderedFrame.Request request = new RenderedFrame.Request(
                camera.view(),
                tracks.layout().getValue(),
                tracks.scrollY.get(),
                tracks.height(),
                scale,
                matches.getValue().orElse(null));
        drawing.submitWithoutCancelling(
                () -> {
                    int width = Math.max(1, request.pixels(request.view().width()));
                    int height = Math.max(1, request.pixels(request.height()));
                    if (raster.width != width || raster.height != height) {
                        raster = new TimelineRaster(width, height);
                    }
                    return new RenderedFrame(request, raster);
                },
                drawn -> frame.set(Optional.of(drawn)));
    }

    private void reveal(TimelinePosition position, RunSession.Move move) {
        tracks.reveal(position);
        if (move == RunSession.Move.ZOOM) {
            camera.frame(position.span());
        } else {
            camera.bringIntoView(position.span());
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
