package dev.ridgeline.ui.timeline;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.timeline.Viewport;
import java.util.ArrayDeque;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Which stretch of time is on show, and the way back from a zoom. */
public final class VisibleTimeRange {
    private static final long SHORTEST_NS = 10;
    private static final int MARGIN_FRACTION = 100;
    private static final int UNDO_DEPTH = 100;

    /** Zoom steps closer together than this are one gesture, and are undone as one. */
    private static final long GESTURE_NS = 700_000_000;

    final TimeSpan whole;
    private final ObjectProperty<Viewport> view;
    private final ArrayDeque<Viewport> earlier = new ArrayDeque<>();

    /** The whole run, and any stray event that has been asked for. */
    private TimeSpan reach;

    private long lastZoomNs = System.nanoTime() - GESTURE_NS;

    VisibleTimeRange(long durationNs) {
        long marginNs = Math.max(SHORTEST_NS, durationNs / MARGIN_FRACTION);
        whole = new TimeSpan(-marginNs, durationNs + marginNs);
        reach = whole;
        view = new SimpleObjectProperty<>(new Viewport(whole.startNs(), whole.durationNs(), 1));
    }

    public Viewport view() {
        return view.get();
    }

    public TimeSpan span() {
        return new TimeSpan(view().startNs(), view().endNs());
    }

    ObservableValue<Viewport> viewProperty() {
        return view;
    }

    void resize(int width) {
        view.set(new Viewport(view().startNs(), view().durationNs(), Math.max(1, width)));
    }

    /** A factor above 1 zooms in. The time under the pixel stays there. */
    void zoom(double factor, double pixel) {
        if (System.nanoTime() - lastZoomNs >= GESTURE_NS) {
            remember();
        }
        lastZoomNs = System.nanoTime();
        double wanted = (double) view().durationNs() / factor;
        long durationNs = Math.max(SHORTEST_NS, Math.min(reach.durationNs(), (long)
                (factor > 1 ? Math.floor(wanted) : Math.ceil(wanted))));
        moveTo(
                view().startNs() + Math.round((double) (view().durationNs() - durationNs) * pixel / view().width()),
                durationNs);
    }

    void pan(double pixels) {
        double ns = pixels * view().nsPerPixel();
        moveTo(view().startNs() + (long) Math.copySign(Math.ceil(Math.abs(ns)), ns), view().durationNs());
    }

    public void show(TimeSpan span) {
        remember();
        reach = reach.spanning(span);
        moveTo(span.startNs(), Math.max(SHORTEST_NS, span.durationNs()));
    }

    void showAll() {
        show(whole);
    }

    /** Fills the middle of the view with it. */
    void frame(TimeSpan span) {
        long marginNs = span.durationNs() > 0
                ? Math.max(SHORTEST_NS, span.durationNs() / 8)
                : Math.max(SHORTEST_NS, whole.durationNs() / 2_000);
        show(new TimeSpan(span.startNs() - marginNs, span.endNs() + marginNs));
    }

    /** Pans to it, and zooms only if it would be too small to see. */
    void bringIntoView(TimeSpan span) {
        reach = reach.spanning(span);
        if (span.durationNs() > 0 && (double) span.durationNs() < 2 * view().nsPerPixel()) {
            show(new TimeSpan(span.startNs() - 10 * span.durationNs(), span.endNs() + 10 * span.durationNs()));
        } else if (span.endNs() <= view().startNs() || span.startNs() >= view().endNs()) {
            moveTo(
                    span.startNs() - Math.max(view().durationNs() / 10, (view().durationNs() - span.durationNs()) / 2),
                    view().durationNs());
        }
    }

    void undo() {
        Viewport before = earlier.poll();
        lastZoomNs = System.nanoTime() - GESTURE_NS;
        if (before != null) {
            moveTo(before.startNs(), before.durationNs());
        }
    }

    /** A view that is shorter than the run stays at least half on it. */
    void moveTo(long startNs, long durationNs) {
        long slackNs = durationNs >= reach.durationNs() ? 0 : durationNs / 2;
        view.set(new Viewport(
                Math.max(reach.startNs() - slackNs, Math.min(reach.endNs() - durationNs + slackNs, startNs)),
                durationNs,
                view().width()));
    }

    private void remember() {
        lastZoomNs = System.nanoTime() - GESTURE_NS;
        earlier.push(view());
        if (earlier.size() > UNDO_DEPTH) {
            earlier.removeLast();
        }
    }
}
