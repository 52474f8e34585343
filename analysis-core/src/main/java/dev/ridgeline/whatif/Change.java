package dev.ridgeline.whatif;

import dev.ridgeline.model.Lists;
import dev.ridgeline.text.InvalidValueException;
import dev.ridgeline.text.Message;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is different in a scenario. Its components are stored with a saved one.
 *
 * @param scalings where two fit, the later one holds
 * @param groupSpeeds by the id of a group, a link speed of its own on top of the general one
 * @param bucketCapsBytes as DDP takes them: the last repeats. None, with no {@code ends}, keeps the split
 */
public record Change(
        List<Scaling> scalings,
        double linkSpeed,
        Map<String, Double> groupSpeeds,
        List<Long> bucketCapsBytes,
        List<Integer> ends,
        Set<Removal> removals) {
    public static final Change NONE = new Change(List.of(), 1, Map.of(), List.of(), List.of(), Set.of());
    public static final long BYTES_PER_MB = 1 << 20;

    /** Beyond this factor either way, times would overflow. */
    private static final double LARGEST_FACTOR = 1_000;

    /** A cause of delay that is taken away altogether. */
    public enum Removal {
        /** Every rank works as fast as its fastest peer. */
        NO_STRAGGLER,
        /** No launch is ever late. */
        NO_HOST,
        NO_LOADER,
        /** Every rank computes as long as the mean of its peers. */
        NO_IMBALANCE;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * What has a matching name takes that share of its time, with the work under it.
     *
     * @param ranks none for all
     */
    public record Scaling(String pattern, double factor, Set<Integer> ranks) {
        public Scaling {
            if (pattern.isEmpty() || !(factor >= 0 && factor <= LARGEST_FACTOR)) {
                throw new InvalidValueException("whatif.bad_scale", (long) LARGEST_FACTOR);
            }
        }
    }

    public Change {
        if (!(linkSpeed >= 1 / LARGEST_FACTOR && linkSpeed <= LARGEST_FACTOR)) {
            throw new InvalidValueException("whatif.bad_speed", (long) LARGEST_FACTOR);
        }
    }

    public static Change of(Scaling... scalings) {
        return new Change(List.of(scalings), 1, Map.of(), List.of(), List.of(), Set.of());
    }

    public static Change of(Removal removal) {
        return new Change(List.of(), 1, Map.of(), List.of(), List.of(), Set.of(removal));
    }

    public static Change ofLinkSpeed(double speed) {
        return new Change(List.of(), speed, Map.of(), List.of(), List.of(), Set.of());
    }

    public static Change ofGroupSpeeds(Map<String, Double> speeds) {
        return new Change(List.of(), 1, speeds, List.of(), List.of(), Set.of());
    }

    public static Change ofSplit(List<Long> capsBytes, List<Integer> ends) {
        return new Change(List.of(), 1, Map.of(), capsBytes, ends, Set.of());
    }

    /** Both. Of two splits, the other's holds. */
    public Change and(Change other) {
        Map<String, Double> speeds = new HashMap<>(groupSpeeds);
        speeds.putAll(other.groupSpeeds);
        Change split = other.changesSplit() ? other : this;
        return new Change(
                Lists.concat(scalings, other.scalings),
                linkSpeed * other.linkSpeed,
                speeds,
                split.bucketCapsBytes,
                split.ends,
                Set.copyOf(Lists.concat(removals, other.removals)));
    }

    public Change withScalings(List<Scaling> others) {
        return new Change(others, linkSpeed, groupSpeeds, bucketCapsBytes, ends, removals);
    }

    public Change withLinkSpeed(double speed) {
        return new Change(scalings, speed, groupSpeeds, bucketCapsBytes, ends, removals);
    }

    /** None keeps the recorded split. */
    public Change withCaps(List<Long> capsBytes) {
        return new Change(scalings, linkSpeed, groupSpeeds, capsBytes, List.of(), removals);
    }

    public Change with(Removal removal, boolean isRemoved) {
        return new Change(
                scalings,
                linkSpeed,
                groupSpeeds,
                bucketCapsBytes,
                ends,
                Stream.of(Removal.values())
                        .filter(each -> each == removal ? isRemoved : removals.contains(each))
                        .collect(Collectors.toUnmodifiableSet()));
    }

    public boolean changesSplit() {
        return !bucketCapsBytes.isEmpty() || !ends.isEmpty();
    }

    /** The command line's words for it. A group's own speed has none. */
    public List<String> options() {
        List<String> words = new ArrayList<>();
        scalings.forEach(scaling -> words.addAll(List.of("--scale", scaling.pattern + "=" + plain(scaling.factor))));
        scalings.stream()
                .flatMap(scaling -> scaling.ranks.stream())
                .distinct()
                .sorted()
                .forEach(rank -> words.addAll(List.of("--on-rank", rank.toString())));
        if (linkSpeed != 1) {
            words.addAll(List.of("--link-speed", plain(linkSpeed)));
        }
        if (changesSplit()) {
            words.addAll(
                    ends.isEmpty()
                            ? List.of(
                                    "--bucket-cap-mb",
                                    bucketCapsBytes.stream()
                                            .map(cap -> plain((double) cap / BYTES_PER_MB))
                                            .collect(Collectors.joining(",")))
                            : List.of(
                                    "--ends", ends.stream().map(String::valueOf).collect(Collectors.joining(","))));
        }
        removals.stream()
                .sorted()
                .forEach(removal -> words.add("--" + removal.word().replace('_', '-')));
        return words;
    }

    /** In words. */
    public Message text() {
        List<Message> parts = new ArrayList<>();
        removals.stream().sorted().forEach(removal -> parts.add(Message.of("whatif." + removal.word())));
        scalings.forEach(scaling -> parts.add(
                scaling.ranks.isEmpty()
                        ? Message.of("whatif.scaled", scaling.pattern, Message.percent(scaling.factor))
                        : Message.of(
                                "whatif.scaled_on",
                                scaling.pattern,
                                Message.percent(scaling.factor),
                                Message.ranges(scaling.ranks.stream().sorted().toList()))));
        if (linkSpeed != 1) {
            parts.add(Message.of("whatif.links", plain(linkSpeed)));
        }
        if (!groupSpeeds.isEmpty()) {
            parts.add(Message.of("whatif.mended_links"));
        }
        if (changesSplit()) {
            parts.add(
                    ends.isEmpty()
                            ? Message.of(
                                    "whatif.caps",
                                    bucketCapsBytes.stream()
                                            .map(cap -> plain((double) cap / BYTES_PER_MB))
                                            .toList())
                            : Message.of("whatif.ends", Message.count(ends.size(), "bucket")));
        }
        return parts.isEmpty() ? Message.of("whatif.as_recorded") : Message.list(parts);
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number)
                .round(new MathContext(7))
                .stripTrailingZeros()
                .toPlainString();
    }
}
