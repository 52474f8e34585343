package dev.ridgeline.model;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * All that went one way between two ranks of a group, by the vendor's count.
 *
 * @param from counts within the group, as {@code to} does
 */
public record LinkTraffic(String group, int from, int to, String transport, long bytes, long transitNs) {
    private static final Pattern SAMPLE = Pattern.compile(".*-(?:top\\d*|middle|bottom\\d*)|Total Op Info");

    /** The vendor lists a few sampled operations beside their total; old files list every operation instead. */
    public static boolean counts(String entry) {
        return !SAMPLE.matcher(entry).matches();
    }

    /** Adds it to the same link's earlier traffic. A rank's copies to itself are no link. */
    public void addTo(Map<List<Object>, LinkTraffic> links) {
        if (from != to && bytes > 0 && transitNs > 0) {
            links.merge(
                    List.of(group, from, to, transport),
                    this,
                    (one, other) -> new LinkTraffic(
                            group, from, to, transport, one.bytes + other.bytes, one.transitNs + other.transitNs));
        }
    }
}
