package dev.ridgeline.ui.tracks;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.BinarySearch;
import dev.ridgeline.ui.run.TrackKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tracks that are showing, one under another: the pinned ones, and below them those that scroll. It never changes. */
public final class TrackLayout {
    /** @param level 0 for a rank, and one more for each level below */
    public record Placed(Track track, String title, int level, int top, int height, boolean expanded, boolean pinned) {
        public int bottom() {
            return top + height;
        }

        Placed movedBy(int distance) {
            return new Placed(track, title, level, top + distance, height, expanded, pinned);
        }
    }

    private static final int PINNED_GAP = 4;

    private final LaneArrangement arrangement;
    private final List<String> terms;
    private final List<Placed> placed = new ArrayList<>();
    private final Map<String, Placed> byKey = new HashMap<>();
    private final int pinnedCount;
    public final int pinnedHeight;
    private final long[] tops;
    private int height;

    /**
     * @param filter words, parted by commas. One that is in a rank's name keeps such ranks, and any other keeps lanes
     * @param mostPinned the height from which further pinned tracks stay in their places, so that some room still scrolls
     */
    public TrackLayout(List<RankTrack> ranks, LaneArrangement arrangement, String filter, int mostPinned) {
        this.arrangement = arrangement;
        Map<Boolean, List<String>> words = Arrays.stream(
                        filter.toLowerCase(Locale.ROOT).split("[,，]"))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .collect(Collectors.partitioningBy(word -> ranks.stream().anyMatch(rank -> names(word, rank))));
        List<String> rankWords = requireNonNull(words.get(true));
        this.terms = requireNonNull(words.get(false));
        for (String key : arrangement.pinned()) {
            ranks.stream()
                    .filter(rank -> rank.key().equals(TrackKeys.rank(key)))
                    .forEach(rank -> find(rank, key).ifPresent(track -> {
                        if (!arrangement.isHidden(key)
                                && height + track.height(arrangement.isExpanded(track)) <= mostPinned) {
                            place(track, rank.title() + " · " + track.title(), 0, arrangement.isExpanded(track), true);
                        }
                    }));
        }
        height += placed.isEmpty() ? 0 : PINNED_GAP;
        pinnedCount = placed.size();
        pinnedHeight = height;
        arrangement.sorted("", ranks).stream()
                .filter(rank -> rankWords.isEmpty() || rankWords.stream().anyMatch(word -> names(word, rank)))
                .forEach(rank -> add(rank, 0, terms.isEmpty()));
        tops = placed.stream().mapToLong(Placed::top).toArray();
    }

    public static Optional<Track> find(Track under, String key) {
        return under.key().equals(key)
                ? Optional.of(under)
                : under.children().stream()
                        .filter(child -> key.startsWith(child.key()))
                        .flatMap(child -> find(child, key).stream())
                        .findFirst();
    }

    public int height() {
        return height;
    }

    public List<Placed> all() {
        return placed;
    }

    /** What a view of that height shows, with tops counted from the view's. The pinned tracks come last. */
    public List<Placed> visible(int scrollY, int viewHeight) {
        int first =
                Math.max(pinnedCount, BinarySearch.firstAbove(tops, tops.length, (long) scrollY + pinnedHeight) - 1);
        int end = Math.max(first, BinarySearch.firstAbove(tops, tops.length, scrollY + viewHeight - 1L));
        return Stream.concat(
                        placed.subList(first, end).stream().map(track -> track.movedBy(-scrollY)),
                        placed.subList(0, pinnedCount).stream())
                .toList();
    }

    /** The track with that key, or else the nearest one above it that is showing. */
    public Optional<Placed> nearest(String key) {
        return key.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(byKey.get(key)).or(() -> nearest(TrackKeys.parent(key)));
    }

    /** Whether the filter lets the track show, once what is above it is opened. */
    public boolean passes(String key) {
        return byKey.containsKey(key) || (terms.isEmpty() && byKey.containsKey(TrackKeys.rank(key)));
    }

    /** So that "rank 1" is not also rank 10. */
    private static boolean names(String word, RankTrack rank) {
        String title = rank.title().toLowerCase(Locale.ROOT);
        return title.equals(word) || title.endsWith(" " + word) || rank.hasRole(word);
    }

    private void add(Track track, int level, boolean wanted) {
        if (arrangement.isHidden(track.key())
                || byKey.containsKey(track.key())
                || !(wanted || level == 0 || leadsToMatch(track))) {
            return;
        }
        boolean expanded = (!terms.isEmpty() && track.isHeading()) || arrangement.isExpanded(track);
        place(track, track.title(), level, expanded, false);
        if (expanded) {
            arrangement
                    .sorted(track.key(), track.children())
                    .forEach(child -> add(child, level + 1, wanted || matches(track)));
        }
    }

    private void place(Track track, String title, int level, boolean expanded, boolean pinned) {
        Placed entry = new Placed(track, title, level, height, track.height(expanded), expanded, pinned);
        placed.add(entry);
        byKey.put(track.key(), entry);
        height += entry.height;
    }

    private boolean leadsToMatch(Track track) {
        return matches(track) || track.children().stream().anyMatch(this::leadsToMatch);
    }

    private boolean matches(Track track) {
        return terms.stream().anyMatch(track.searchText().toLowerCase(Locale.ROOT)::contains);
    }
}
