package dev.ridgeline.analysis.ranks;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.groups.JobCollectives;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.LinkTraffic;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Statistics;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One direction between two ranks of a group, with all its traffic.
 *
 * @param purpose the group's; empty if it was not recorded
 * @param global false where the group's members are not known, so that the ranks count within it
 * @param usual the median bandwidth of the links of its kind that carried about as much; null with fewer than three
 */
public record LinkBandwidth(
        String run,
        String purpose,
        String id,
        int from,
        int to,
        boolean global,
        String transport,
        long bytes,
        long transitNs,
        @Nullable Double usual) {
    /** Bandwidth depends on message size, so only links within this factor of each other's traffic are compared. */
    private static final double ALIKE = 2;

    private static final int FEWEST_PEERS = 3;

    /** Below this, start-up and not bandwidth decides a link's time. */
    private static final long FEWEST_BYTES = 1_000_000;

    private static final double SLOW = 0.7;

    /** Its purpose, or else its id. */
    public String group() {
        return purpose.isEmpty() ? id : purpose;
    }

    public boolean isSlow() {
        return usual != null && bandwidth() < SLOW * usual;
    }

    /** In GB/s. */
    public double bandwidth() {
        return (double) bytes / (double) transitNs;
    }

    /** How much sooner it would have been done at the usual bandwidth. */
    public long lostNs() {
        return usual == null ? 0 : Math.max(0, transitNs - Math.round((double) bytes / usual));
    }

    /** The slow ones first, then the busiest. The vendor's totals are not split by step. */
    public static List<LinkBandwidth> allOf(JobCollectives job) {
        RunAnalysis run = job.run;
        Map<String, List<CommunicationGroup>> inferredOfCapture = new HashMap<>();
        job.groups().stream()
                .filter(group -> !group.hasRecordedRanks && group.id != null && group.ranks != null)
                .forEach(group -> group.captured.stream()
                        .flatMap(rank -> rank.members().stream())
                        .forEach(member -> inferredOfCapture
                                .computeIfAbsent(member.id(), unseen -> new ArrayList<>())
                                .add(new CommunicationGroup(
                                        requireNonNull(group.id), "", "", requireNonNull(group.ranks)))));
        Map<List<Object>, LinkBandwidth> links = new LinkedHashMap<>();
        for (StoredRun.Member member : run.members()) {
            Manifest manifest = member.open().manifest();
            for (LinkTraffic traffic : manifest.links()) {
                LinkBandwidth link = of(
                        run.name(),
                        traffic,
                        Lists.concat(manifest.groups(), inferredOfCapture.getOrDefault(member.id(), List.of())));
                links.merge(List.of(traffic.group(), link.from, link.to, link.transport), link, LinkBandwidth::plus);
            }
        }
        List<LinkBandwidth> compared = new ArrayList<>();
        // Groups of another kind send messages of another size.
        Lists.groupBy(links.values(), link -> List.of(link.transport, link.purpose))
                .values()
                .forEach(ofKind -> {
                    List<LinkBandwidth> bySize = ofKind.stream()
                            .sorted(Comparator.comparingLong(LinkBandwidth::bytes))
                            .toList();
                    for (int from = 0, to = 0; from < bySize.size(); from = to) {
                        while (to < bySize.size()
                                && (double) bySize.get(to).bytes <= ALIKE * (double) bySize.get(from).bytes) {
                            to++;
                        }
                        List<LinkBandwidth> peers = bySize.subList(from, to);
                        Double usual = peers.size() < FEWEST_PEERS || peers.get(0).bytes < FEWEST_BYTES
                                ? null
                                : Statistics.median(peers.stream().mapToDouble(LinkBandwidth::bandwidth));
                        peers.forEach(link -> compared.add(link.with(link.bytes, link.transitNs, usual)));
                    }
                });
        compared.sort(Comparator.comparingLong((LinkBandwidth link) -> link.isSlow() ? -link.lostNs() : 0)
                .thenComparingLong(link -> -link.bytes / FEWEST_BYTES)
                .thenComparingInt(LinkBandwidth::from)
                .thenComparingInt(LinkBandwidth::to));
        return compared;
    }

    private static LinkBandwidth of(String run, LinkTraffic traffic, List<CommunicationGroup> groups) {
        Optional<CommunicationGroup> group = CommunicationGroup.find(traffic.group(), groups)
                .filter(known -> known.ranks().size() > Math.max(traffic.from(), traffic.to()));
        return new LinkBandwidth(
                run,
                group.map(CommunicationGroup::purpose).orElse(""),
                traffic.group(),
                group.map(known -> known.ranks().get(traffic.from())).orElse(traffic.from()),
                group.map(known -> known.ranks().get(traffic.to())).orElse(traffic.to()),
                group.isPresent(),
                traffic.transport(),
                traffic.bytes(),
                traffic.transitNs(),
                null);
    }

    private LinkBandwidth plus(LinkBandwidth other) {
        return with(bytes + other.bytes, transitNs + other.transitNs, null);
    }

    private LinkBandwidth with(long allBytes, long allNs, @Nullable Double median) {
        return new LinkBandwidth(run, purpose, id, from, to, global, transport, allBytes, allNs, median);
    }
}
