package dev.ridgeline.findings;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.Seat;
import dev.ridgeline.store.StoredRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the recording lacks, so that the other findings are not taken for the whole truth. */
final class IncompleteData implements Rule {
    private static final String NAME = "incomplete_data";
    private static final int SHOWN = 4;

    @Override
    public List<Finding> judge(Facts facts) {
        List<Phrase> gaps = new ArrayList<>();
        int captured = Seat.allOf(facts.run.run()).size();
        if (facts.waits.missingRanks() > 0) {
            gaps.add(Phrase.of(
                    "data.ranks",
                    "The recording has %s of the job's %s or more ranks.",
                    captured,
                    captured + facts.waits.missingRanks()));
        } else if (captured == 1
                && facts.steps.rows().stream()
                        .anyMatch(row -> row.figures().backward().tailNs() != null)) {
            gaps.add(Phrase.of("data.alone", "The recording has one rank, which exchanges gradients with others."));
        }
        List<StoredRun.Member> cut =
                facts.run.members().stream().filter(StoredRun.Member::partial).toList();
        if (!cut.isEmpty()) {
            gaps.add(Phrase.of(
                    "data.cut",
                    "Cut short, so that their totals are too low: %s.",
                    cut.stream().limit(SHOWN).map(StoredRun.Member::title).collect(Collectors.joining(", "))
                            + (cut.size() > SHOWN ? ", …" : "")));
        }
        Stream.concat(facts.steps.warnings().stream(), facts.waits.warnings().stream())
                .filter(warning -> Set.of("vendor_table", "ranks_unpaired").contains(warning.code()))
                .distinct()
                .forEach(warning -> gaps.add(Phrase.quoting(warning.message())));
        facts.run.coverage().gaps().stream()
                .filter(gap -> !gap.code().equals("fusion") || gap.message().contains("sizes"))
                .map(gap -> gap.message().replaceFirst("^" + gap.code() + ": ", ""))
                .distinct()
                .limit(SHOWN)
                .forEach(gap -> gaps.add(Phrase.quoting(gap)));
        if (gaps.isEmpty()) {
            return List.of(
                    Finding.fine(NAME, Phrase.of("data.fine", "Nothing is known to be missing from the recording.")));
        }
        Finding.Place end = cut.stream()
                .flatMap(member -> Stream.ofNullable(member.dense())
                        .map(span -> new Finding.Place(
                                member,
                                null,
                                new TimeSpan(span.endNs() - span.durationNs() / 10, span.endNs())
                                        .shifted(facts.run.shiftOf(member)),
                                null)))
                .findFirst()
                .orElse(null);
        return List.of(new Finding(
                NAME,
                Finding.Status.FOUND,
                null,
                Phrase.of("data.found", "The recording is incomplete, so some causes may not show."),
                gaps,
                Phrase.of(
                        "data.remedy",
                        "Record every rank at profiler_level Level1, with host and device activities, and copy the folders whole."),
                end));
    }
}
