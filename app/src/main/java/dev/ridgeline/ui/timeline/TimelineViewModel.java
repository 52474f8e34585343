package dev.ridgeline.ui.timeline;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.timeline.Raster;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.details.Details;
import dev.ridgeline.ui.support.Background;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** What the timeline shows: which tracks, which stretch of time, and what is selected. Times count from the run's origin. */
public final class TimelineViewModel {
    private static final long SHORTEST_VIEW_NS = 20;
    private static final int MARGIN_FRACTION = 100;
    private static final int PICK_PIXELS = 3;

    private final Background background;
    private final Background.Channel drawing;
    private final Background.Channel picking;
    private final ObjectProperty<Optional<Frame>> frame = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Track.Hit>> selected = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Details> details = new SimpleObjectProperty<>(Details.NONE);
    private final IntegerProperty scrollY = new SimpleIntegerProperty();
    private final IntegerProperty scrollLimit = new SimpleIntegerProperty();

    private List<Heading> ranks = List.of();
    private TrackLayout layout = TrackLayout.EMPTY;
    private TimeSpan whole = new TimeSpan(0, 1_000_000);
    private Viewport view = new Viewport(0, whole.durationNs(), 1);
    private int height = 1;

    /** Only the drawing channel touches it, and the view copies each frame before the next is begun. */
    private Raster raster = new Raster(1, 1);

    public TimelineViewModel(Background background) {
        this.background = background;
        this.drawing = background.channel();
        this.picking = background.channel();
        scrollY.addListener(observed -> redraw());
    }

    public void show(StoredRun run, Advice advice) {
        ranks = RunTracks.of(run, advice);
        long marginNs = Math.max(SHORTEST_VIEW_NS, run.durationNs() / MARGIN_FRACTION);
        whole = new TimeSpan(-marginNs, run.durationNs() + marginNs);
        select(Optional.empty(), Details.NONE);
        scrollY.set(0);
        ranks.stream().filter(rank -> rank.expanded).forEach(this::load);
        relayout();
        showAll();
    }

    public ObservableValue<Details> details() {
        return details;
    }

    public Viewport viewport() {
        return view;
    }

    ObservableValue<Optional<Frame>> frame() {
        return frame;
    }

    ObservableValue<Optional<Track.Hit>> selected() {
        return selected;
    }

    IntegerProperty scrollY() {
        return scrollY;
    }

    ReadOnlyIntegerProperty scrollLimit() {
        return scrollLimit;
    }

    void resize(int newWidth, int newHeight) {
        view = new Viewport(view.startNs(), view.durationNs(), Math.max(1, newWidth));
        height = Math.max(1, newHeight);
        relayout();
    }

    void showAll() {
        moveTo(whole.startNs(), whole.durationNs());
    }

    /** A factor above 1 zooms in. The time under the pixel stays there. */
    void zoom(double factor, double pixel) {
        long durationNs = Math.max(
                SHORTEST_VIEW_NS, Math.min(whole.durationNs(), Math.round((double) view.durationNs() / factor)));
        moveTo(
                view.startNs() + Math.round((double) (view.durationNs() - durationNs) * pixel / view.width()),
                durationNs);
    }

    void pan(double pixels) {
        moveTo(view.startNs() + Math.round(pixels * view.nsPerPixel()), view.durationNs());
    }

    void scroll(double pixels) {
        scrollY.set((int) Math.max(0, Math.min(scrollLimit.get(), Math.round(scrollY.get() + pixels))));
    }

    /** Fills the middle of the view with the selection. */
    void focusSelection() {
        selected.get().map(Track.Hit::span).ifPresent(span -> {
            long marginNs = Math.max(SHORTEST_VIEW_NS, span.durationNs() / 4);
            moveTo(span.startNs() - marginNs, span.durationNs() + 2 * marginNs);
        });
    }

    /** Opens or closes a heading, or selects what lies there. A negative {@code x} is on the tracks' names. */
    void click(double x, int y) {
        Optional<TrackLayout.Placed> placed = layout.at(y + scrollY.get());
        if (placed.isPresent() && placed.get().track() instanceof Heading heading) {
            heading.expanded = !heading.expanded;
            load(heading);
            relayout();
        } else if (x >= 0) {
            record Picked(Optional<Track.Hit> hit, Details details) {}
            Viewport clicked = view;
            int listY = y + scrollY.get();
            picking.ask(
                    () -> {
                        Optional<Track.Hit> hit = placed.flatMap(lane -> lane.track()
                                .hit(
                                        clicked.timeAt(x),
                                        Math.round(PICK_PIXELS * clicked.nsPerPixel()),
                                        listY - lane.top()));
                        return new Picked(
                                hit, hit.map(found -> found.details().get()).orElse(Details.NONE));
                    },
                    picked -> select(picked.hit(), picked.details()));
        }
    }

    private void select(Optional<Track.Hit> hit, Details words) {
        selected.set(hit);
        details.set(words);
    }

    private void load(Heading heading) {
        Supplier<List<Track>> loader = heading.loader;
        heading.loader = null;
        if (loader != null) {
            background.run(loader, children -> {
                heading.children = children;
                relayout();
            });
        }
    }

    /** At least half of the view stays on the run. */
    private void moveTo(long startNs, long durationNs) {
        view = new Viewport(
                Math.max(whole.startNs() - durationNs / 2, Math.min(whole.endNs() - durationNs / 2, startNs)),
                durationNs,
                view.width());
        redraw();
    }

    private void relayout() {
        layout = new TrackLayout(ranks);
        scrollLimit.set(Math.max(0, layout.height() - height));
        scroll(0);
        redraw();
    }

    private void redraw() {
        TrackLayout tracks = layout;
        Viewport shown = view;
        int top = scrollY.get();
        int rows = height;
        drawing.stream(
                () -> {
                    if (raster.width() != shown.width() || raster.height() != rows) {
                        raster = new Raster(shown.width(), rows);
                    }
                    return Frame.draw(tracks, shown, top, raster);
                },
                drawn -> frame.set(Optional.of(drawn)));
    }
}
