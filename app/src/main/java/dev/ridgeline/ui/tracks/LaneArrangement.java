package dev.ridgeline.ui.tracks;

import dev.ridgeline.ui.run.TrackKeys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How the user has arranged the tracks, by their keys. It is saved as JSON.
 *
 * @param expanded only where it differs from how the track starts
 * @param hidden with the title under which each can be brought back
 * @param order the children of a track, or the ranks under the empty key, where the user has moved any
 */
public record LaneArrangement(
        Map<String, Boolean> expanded,
        Map<String, String> hidden,
        List<String> pinned,
        Map<String, List<String>> order) {
    public static final LaneArrangement DEFAULT = new LaneArrangement(Map.of(), Map.of(), List.of(), Map.of());

    public LaneArrangement {
        expanded = Map.copyOf(expanded);
        hidden = Map.copyOf(hidden);
        pinned = List.copyOf(pinned);
        order = Map.copyOf(order);
    }

    public boolean isExpanded(Track track) {
        return expanded.getOrDefault(
                track.key(), expanded.getOrDefault(TrackKeys.inEveryRank(track.key()), track.startsExpanded()));
    }

    public boolean isHidden(String key) {
        return hidden.containsKey(key) || hidden.containsKey(TrackKeys.inEveryRank(key));
    }

    /** In the user's order. Those that the user has never seen go last. */
    public <T extends Track> List<T> sorted(String parent, List<T> tracks) {
        List<String> keys = order.get(parent);
        if (keys == null) {
            return tracks;
        }
        Map<String, Integer> places = new HashMap<>();
        keys.forEach(key -> places.put(key, places.size()));
        return tracks.stream()
                .sorted(Comparator.comparingInt(track -> places.getOrDefault(track.key(), Integer.MAX_VALUE)))
                .toList();
    }

    /** A key for every rank overrules what was chosen in single ones. */
    public LaneArrangement withExpanded(String key, boolean isExpanded) {
        Map<String, Boolean> changed = new HashMap<>(expanded);
        changed.keySet().removeIf(known -> TrackKeys.inEveryRank(known).equals(key));
        changed.put(key, isExpanded);
        return new LaneArrangement(changed, hidden, pinned, order);
    }

    public LaneArrangement withHidden(String key, String title) {
        Map<String, String> changed = new HashMap<>(hidden);
        changed.put(key, title);
        return new LaneArrangement(expanded, changed, pinned, order);
    }

    public LaneArrangement withShown(String key) {
        Map<String, String> changed = new HashMap<>(hidden);
        changed.remove(key);
        changed.remove(TrackKeys.inEveryRank(key));
        return new LaneArrangement(expanded, changed, pinned, order);
    }

    public LaneArrangement withPinned(String key, boolean isPinned) {
        return new LaneArrangement(
                expanded,
                hidden,
                Stream.concat(
                                pinned.stream().filter(known -> !known.equals(key)),
                                isPinned ? Stream.of(key) : Stream.empty())
                        .toList(),
                order);
    }

    /** Puts a track in the place of one of its siblings, or of another pinned track. */
    public LaneArrangement withMoved(String key, String target, List<? extends Track> siblings) {
        boolean amongPinned = pinned.contains(key);
        List<String> keys = new ArrayList<>(
                amongPinned
                        ? pinned
                        : sorted(TrackKeys.parent(key), siblings).stream()
                                .map(Track::key)
                                .toList());
        int place = keys.indexOf(target);
        if (place < 0 || !keys.remove(key)) {
            return this;
        }
        keys.add(place, key);
        Map<String, List<String>> changed = new HashMap<>(order);
        changed.put(TrackKeys.parent(key), keys);
        return amongPinned
                ? new LaneArrangement(expanded, hidden, keys, order)
                : new LaneArrangement(expanded, hidden, pinned, changed);
    }

    /** With that track, and all above it, shown and expanded. */
    public LaneArrangement revealing(String key) {
        return key.isEmpty() ? this : withShown(key).withExpanded(key, true).revealing(TrackKeys.parent(key));
    }
}
