package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.clocks.Call;
import dev.ridgeline.analysis.clocks.CallReader;
import dev.ridgeline.analysis.ranks.Link;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A link that is much slower than its peers. */
final class SlowLink implements Rule {
    private static final String NAME = "slow_link";

    @Override
    public List<Finding> judge(Facts facts) {
        List<Link> compared =
                facts.links.stream().filter(link -> link.usual() != null).toList();
        if (compared.isEmpty()) {
            return List.of(
                    Finding.cannotTell(
                            NAME,
                            Phrase.of(
                                    "link.unknown",
                                    "Fewer than three links of one kind carried alike traffic, so a slow one would not show."),
                            Phrase.of(
                                    "link.record",
                                    "Record several ranks at profiler_level Level1, and keep communication_matrix.json or analysis.db.")));
        }
        List<Link> slow = compared.stream().filter(Link::isSlow).toList();
        if (slow.isEmpty()) {
            return List.of(Finding.fine(
                    NAME, Phrase.of("link.fine", "None of %s links is much slower than its peers.", compared.size())));
        }
        Link worst = slow.get(0);
        return List.of(new Finding(
                NAME,
                Finding.Status.FOUND,
                worst.lostNs(),
                Phrase.of(
                        "link.found",
                        "The link from rank %s to rank %s has only %s of its peers' bandwidth.",
                        worst.from(),
                        worst.to(),
                        Units.percent(worst.bandwidth() / requireNonNull(worst.usual()))),
                slow.stream()
                        .limit(3)
                        .map(link -> Phrase.of(
                                "link.evidence",
                                "%s → %s in group %s (%s): %s GB/s against %s GB/s, over %s.",
                                link.from(),
                                link.to(),
                                link.group(),
                                link.transport(),
                                rate(link.bandwidth()),
                                rate(requireNonNull(link.usual())),
                                Units.bytes(link.bytes())))
                        .toList(),
                Phrase.of(
                        "link.remedy",
                        "Check that link's port, cable and switch for errors and retransmissions, or move the job off it."),
                placeOf(facts, worst)));
    }

    /** The collective of the sending rank that transferred longest. */
    private static Finding.@Nullable Place placeOf(Facts facts, Link link) {
        return facts.waits.ranks().stream()
                .map(RankWaits.Rank::seat)
                .filter(seat -> Objects.equals(seat.rank(), link.from()))
                .flatMap(seat -> new CallReader().read(seat).stream())
                .max(Comparator.comparingLong(Call::transitNs).thenComparingLong(call -> call.endNs() - call.startNs()))
                .map(call -> new Finding.Place(
                        call.member(),
                        call.step(),
                        new TimeSpan(call.startNs(), call.endNs()).shifted(facts.run.shiftOf(call.member())),
                        call.slice()))
                .orElse(null);
    }

    private static String rate(double gigabytesPerSecond) {
        return String.format(Locale.ROOT, "%.1f", gigabytesPerSecond);
    }
}
