package dev.ridgeline.store.build;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.Dialect.Origin;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Splits a source into its captures: one for each device, and in a merged trace for each trace that went into it. */
final class SourceParts {
    /** @param origin null unless the source is a merge */
    record Part(@Nullable Origin origin, @Nullable Integer device) {}

    final List<Part> all = new ArrayList<>();
    /** A process id with other text before or after it. */
    private static final Pattern DECORATED = Pattern.compile("(.*[\\W_])\\d+|\\d+([\\W_].*)");

    private final SliceClassifier classifier;
    private final @Nullable Origin[] originOfLane;
    /** The devices that ran a kernel or a collective; none if the source states its one device. */
    private final Map<Optional<Origin>, NavigableSet<Integer>> workingDevices = new LinkedHashMap<>();

    SourceParts(EventCollector collector, SliceClassifier classifier) {
        this.classifier = classifier;
        originOfLane = new Origin[collector.lanes.size()];
        Arrays.setAll(originOfLane, lane -> classifier.lane(lane).origin());
        if (lanes().filter(classifier::hasSlices)
                        .mapToObj(lane -> originOfLane[lane])
                        .filter(Objects::nonNull)
                        .distinct()
                        .count()
                < 2) {
            Arrays.fill(originOfLane, null);
            if (!tagByProcessIds(collector)) {
                pairHostsWithDevices(collector);
            }
        }
        boolean merged = Arrays.stream(originOfLane).anyMatch(Objects::nonNull);
        lanes().filter(lane -> classifier.hasSlices(lane) && (!merged || originOfLane[lane] != null))
                .forEach(lane -> {
                    NavigableSet<Integer> working = workingDevices.computeIfAbsent(
                            Optional.ofNullable(originOfLane[lane]), unseen -> new TreeSet<>());
                    if (classifier.hasTasks(lane) && collector.facts().device == null) {
                        Optional.ofNullable(classifier.lane(lane).device()).ifPresent(working::add);
                    }
                });
        if (workingDevices.isEmpty()) {
            workingDevices.put(Optional.empty(), new TreeSet<>());
        }
        workingDevices.forEach((origin, working) -> {
            working.forEach(device -> all.add(new Part(origin.orElse(null), device)));
            if (working.isEmpty()) {
                all.add(new Part(
                        origin.orElse(null),
                        collector.facts().device != null ? collector.facts().device : onlyDevice(origin.orElse(null))));
            }
        });
    }

    /** A part has its device's lanes, those of its host, and those of devices that did no work. */
    boolean holds(Part part, int lane) {
        Integer owner = classifier.lane(lane).device();
        return (originOfLane[lane] == null || originOfLane[lane].equals(part.origin))
                && (owner == null
                        || owner.equals(part.device)
                        || !requireNonNull(workingDevices.get(Optional.ofNullable(part.origin)))
                                .contains(owner));
    }

    /** Merged traces that state no rank are numbered in order, if their devices do not tell them apart. */
    @Nullable
    Integer rankInMerge(Part part) {
        Integer stated = requireNonNull(part.origin).rank();
        return stated != null || all.stream().map(Part::device).distinct().count() == all.size()
                ? stated
                : Integer.valueOf(all.stream()
                        .map(each -> requireNonNull(each.origin).tag())
                        .distinct()
                        .sorted()
                        .toList()
                        .indexOf(part.origin.tag()));
    }

    /** Any text around the ids is a tag, if each such text has a host and a device of its own. */
    private boolean tagByProcessIds(EventCollector collector) {
        IntFunction<String> tagOf = lane -> {
            Matcher id = DECORATED.matcher(collector.lanes.get(lane).process());
            return id.matches() ? requireNonNullElse(id.group(1), "") + requireNonNullElse(id.group(2), "") : "";
        };
        Set<String> tags = lanes().filter(classifier::hasTasks).mapToObj(tagOf).collect(Collectors.toSet());
        boolean tagged = tags.size() > 1
                && lanes().filter(lane -> classifier.hasSlices(lane)
                                && classifier.lane(lane).device() == null
                                && !classifier.hasTasks(lane))
                        .mapToObj(tagOf)
                        .collect(Collectors.toSet())
                        .containsAll(tags);
        lanes().filter(lane -> tagged && tags.contains(tagOf.apply(lane)))
                .forEach(lane -> originOfLane[lane] = new Origin(tagOf.apply(lane), null));
        return tagged;
    }

    /** A merge may have no tags, but each of its host processes has step markers of its own. */
    private void pairHostsWithDevices(EventCollector collector) {
        List<String> hosts = lanes().filter(classifier::hasSteps)
                .mapToObj(lane -> collector.lanes.get(lane).process())
                .distinct()
                .sorted(Comparator.comparingLong(NumberUtils::toLong))
                .toList();
        List<Integer> devices = lanes().filter(classifier::hasTasks)
                .mapToObj(lane -> classifier.lane(lane).device())
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
        if (hosts.size() > 1 && hosts.size() == devices.size()) {
            lanes().forEach(lane -> {
                Integer device = classifier.lane(lane).device();
                int place = Math.max(
                        hosts.indexOf(collector.lanes.get(lane).process()),
                        device == null ? -1 : devices.indexOf(device));
                originOfLane[lane] = place < 0 ? null : new Origin(hosts.get(place), null);
            });
            collector.facts().note(WarningCode.RANKS_ASSUMED, "store.ranks_assumed");
        }
    }

    /** The one device that the lanes name, where none did any work. */
    private @Nullable Integer onlyDevice(@Nullable Origin origin) {
        List<Integer> named = lanes().filter(
                        lane -> classifier.hasSlices(lane) && Objects.equals(originOfLane[lane], origin))
                .mapToObj(lane -> classifier.lane(lane).device())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return named.size() == 1 ? named.get(0) : null;
    }

    private IntStream lanes() {
        return IntStream.range(0, originOfLane.length);
    }
}
