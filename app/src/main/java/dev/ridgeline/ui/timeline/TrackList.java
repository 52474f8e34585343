package dev.ridgeline.ui.timeline;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.ui.run.ResultLane;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.TimelinePosition;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.tracks.LaneArrangement;
import dev.ridgeline.ui.tracks.RankTrack;
import dev.ridgeline.ui.tracks.Track;
import dev.ridgeline.ui.tracks.TrackLayout;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The run's tracks as they are arranged, filtered and scrolled. A rank is read when it comes into view. */
final class TrackList {
    /** Beyond this many, ranks that are collapsed and out of sight are forgotten. */
    private static final int KEPT_RANKS = 200;

    private static final int RANKS_AT_ONCE = 8;

    final SavedLaneLayouts layouts;
    final StringProperty filter = new SimpleStringProperty("");
    /** The key of the track that the keyboard is on; empty for none. */
    final StringProperty cursor = new SimpleStringProperty("");

    final IntegerProperty scrollY = new SimpleIntegerProperty();
    final IntegerProperty scrollLimit = new SimpleIntegerProperty();

    private final RunSession session;
    private final Map<String, RankTrack> ranks = new LinkedHashMap<>();

    /** The ranks that need not be read again, the longest unseen first. */
    private final Set<String> fresh = new LinkedHashSet<>();

    private final ObjectProperty<TrackLayout> layout =
            new SimpleObjectProperty<>(new TrackLayout(List.of(), LaneArrangement.DEFAULT, "", 0));
    private int height = 1;
    private List<String> compared = List.of();
    private boolean loading;
    private @Nullable TimelinePosition wanted;

    TrackList(RunSession session) {
        this.session = session;
        this.layouts = new SavedLaneLayouts(session);
        session.ranks.forEach(rank -> ranks.put(rank.key(), new RankTrack(session, rank)));
        layouts.current().subscribe((before, now) -> relayout());
        filter.subscribe((before, now) -> {
            compared = List.of();
            relayout();
        });
        scrollY.subscribe((before, now) -> loadVisible());
        Stream.of(session.advice(), session.resultLanes)
                .forEach(input -> input.subscribe((before, now) -> {
                    fresh.clear();
                    loadVisible();
                }));
    }

    ObservableValue<TrackLayout> layout() {
        return layout;
    }

    void resize(int newHeight) {
        height = Math.max(1, newHeight);
        relayout();
    }

    int height() {
        return height;
    }

    void scroll(double pixels) {
        scrollY.set((int) Math.max(0, Math.min(scrollLimit.get(), Math.round(scrollY.get() + pixels))));
    }

    List<TrackLayout.Placed> visible() {
        return layout.get().visible(scrollY.get(), height);
    }

    Optional<TrackLayout.Placed> at(double y) {
        return visible().stream()
                .filter(placed ->
                        placed.top() <= y && y < placed.bottom() && (placed.pinned() || y >= layout.get().pinnedHeight))
                .findFirst();
    }

    Optional<Track> find(String key) {
        return Optional.ofNullable(ranks.get(TrackKeys.rank(key))).flatMap(rank -> TrackLayout.find(rank, key));
    }

    void toggle(TrackLayout.Placed placed) {
        if (placed.track().canCollapse()) {
            layouts.change(now -> now.withExpanded(placed.track().key(), !placed.expanded()));
        }
    }

    void move(String key, String target) {
        layouts.change(now -> now.withMoved(key, target, siblingsOf(key)));
    }

    /** The visible sibling above it, or below for a positive direction. */
    Optional<String> neighbour(TrackLayout.Placed placed, int direction) {
        String parent = TrackKeys.parent(placed.track().key());
        List<String> keys = layout.get().all().stream()
                .filter(other -> other.pinned() == placed.pinned()
                        && (other.pinned()
                                || TrackKeys.parent(other.track().key()).equals(parent)))
                .map(other -> other.track().key())
                .toList();
        int place = keys.indexOf(placed.track().key()) + direction;
        return place >= 0 && place < keys.size() ? Optional.of(keys.get(place)) : Optional.empty();
    }

    /** Opens whatever hides the spot, and scrolls to it as soon as its rank is read. */
    void reveal(TimelinePosition position) {
        if (position.track().isEmpty()) {
            return;
        }
        wanted = position;
        if (!layout.get().passes(position.track())) {
            filter.set("");
        }
        boolean isRank = TrackKeys.parent(position.track()).isEmpty();
        layouts.change(now -> position.row() > 0 || isRank
                ? now.revealing(position.track())
                : now.withShown(position.track()).revealing(TrackKeys.parent(position.track())));
        relayout();
    }

    /** Leaves only the rank of the last place, with the others' lanes pinned above it. That lasts until the filter, which says so, is changed. */
    void showTogether(List<TimelinePosition> positions) {
        if (positions.size() > 1) {
            filter.set(requireNonNull(ranks.get(
                            TrackKeys.rank(positions.get(positions.size() - 1).track())))
                    .title());
            compared = positions.subList(0, positions.size() - 1).stream()
                    .map(TimelinePosition::track)
                    .toList();
            scrollY.set(0);
        }
    }

    /** For what the bottom panel would cover as it opens. */
    void keepInSight(TimelinePosition position) {
        layout.get()
                .nearest(position.track())
                .filter(placed -> !placed.pinned())
                .ifPresent(placed -> scrollTo(placed, placed.expanded() ? position.row() : 0));
    }

    /** Moves the keyboard's place to the next track, or for a negative direction to the one before. */
    void moveCursor(int direction) {
        List<TrackLayout.Placed> all = layout.get().all();
        Optional<TrackLayout.Placed> now = layout.get().nearest(cursor.get());
        now.map(placed -> all.get(Math.max(0, Math.min(all.size() - 1, all.indexOf(placed) + direction))))
                .or(() -> at(layout.get().pinnedHeight))
                .ifPresent(next -> {
                    cursor.set(next.track().key());
                    keepInSight(new TimelinePosition(next.track().key(), 0, new TimeSpan(0, 0)));
                });
    }

    Optional<TrackLayout.Placed> atCursor() {
        return visible().stream()
                .filter(placed -> placed.track().key().equals(cursor.get()))
                .findFirst();
    }

    private LaneArrangement arrangement() {
        LaneArrangement now = layouts.current().getValue();
        for (String key : compared) {
            now = now.withPinned(key, true);
        }
        return now;
    }

    private List<? extends Track> siblingsOf(String key) {
        String parent = TrackKeys.parent(key);
        return parent.isEmpty()
                ? List.copyOf(ranks.values())
                : find(parent).map(Track::children).orElse(List.of());
    }

    /** The track at the top stays there, whatever grows or shrinks above it. */
    private void relayout() {
        Optional<TrackLayout.Placed> anchor = visible().stream()
                .filter(placed -> !placed.pinned() && scrollY.get() > 0)
                .findFirst();
        TrackLayout changed = new TrackLayout(List.copyOf(ranks.values()), arrangement(), filter.get(), height * 2 / 3);
        layout.set(changed);
        scrollLimit.set(Math.max(0, changed.height() - height));
        scroll(anchor.flatMap(old -> changed.nearest(old.track().key())
                        .filter(now -> !now.pinned())
                        .map(now -> now.top() - old.top() - scrollY.get()))
                .orElse(0));
        TimelinePosition position = wanted;
        loadVisible();
        if (position != null && fresh.contains(TrackKeys.rank(position.track()))) {
            // Ranks above it that are still being read will push it down.
            wanted = loading ? position : null;
            changed.nearest(position.track())
                    .filter(placed -> !placed.pinned())
                    .ifPresent(placed -> scrollTo(placed, position.row()));
        }
    }

    private void scrollTo(TrackLayout.Placed placed, int row) {
        int top = placed.top() + row * Track.ROW_HEIGHT - scrollY.get();
        int ceiling = layout.get().pinnedHeight;
        if (top < ceiling
                || top + Track.ROW_HEIGHT
                        > (placed.level() == 0 && cursor.get().isEmpty() ? (height + ceiling) / 2 : height)) {
            scroll(top - ceiling - (placed.level() == 0 ? 0 : (height - ceiling) * (top < ceiling ? 0.33 : 0.8)));
        }
    }

    private void loadVisible() {
        List<String> needed = Stream.of(
                        Stream.ofNullable(wanted).map(TimelinePosition::track),
                        arrangement().pinned().stream(),
                        visible().stream().map(placed -> placed.track().key()))
                .flatMap(keys -> keys)
                .map(TrackKeys::rank)
                .filter(ranks::containsKey)
                .distinct()
                .toList();
        needed.stream().filter(fresh::remove).toList().forEach(fresh::add);
        List<RankTrack> unread = needed.stream()
                .filter(key -> !fresh.contains(key))
                .limit(RANKS_AT_ONCE)
                .map(key -> requireNonNull(ranks.get(key)))
                .toList();
        if (loading || unread.isEmpty()) {
            return;
        }
        loading = true;
        // A rank that cannot be read says so once, and is not tried again.
        Optional<FusionResult> advice = session.advice().getValue();
        List<ResultLane> results = session.resultLanes.get();
        AtomicInteger left = new AtomicInteger(unread.size());
        for (RankTrack rank : unread) {
            session.background.run(() -> rank.load(advice, results), loaded -> ranks.put(loaded.key(), loaded), () -> {
                if (advice.equals(session.advice().getValue()) && results.equals(session.resultLanes.get())) {
                    fresh.add(rank.key());
                }
                if (left.decrementAndGet() == 0) {
                    loading = false;
                    forgetOldest();
                    relayout();
                }
            });
        }
    }

    private void forgetOldest() {
        for (String key :
                fresh.stream().limit(Math.max(0, fresh.size() - KEPT_RANKS)).toList()) {
            RankTrack rank = requireNonNull(ranks.get(key));
            if (layout.get().nearest(key).filter(TrackLayout.Placed::expanded).isEmpty()) {
                fresh.remove(key);
                ranks.put(key, new RankTrack(session, rank.rank));
            }
        }
    }
}
