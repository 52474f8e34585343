package dev.ridgeline.findings;

import dev.ridgeline.analysis.run.CoverageSummary;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.RankCaptures;
import dev.ridgeline.store.StoredRun.Member;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the recording lacks, so that users know that the other findings may be incomplete. */
final class IncompleteDataRule implements FindingRule {
    private static final String NAME = "incomplete_data";
    private static final int SHOWN = 4;

    @Override
    public List<Finding> evaluate(RunFacts facts) {
        List<Message> gaps = new ArrayList<>();
        int captured = (int) RankCaptures.allOf(facts.run.run).stream()
                .filter(rank -> !rank.members().stream().allMatch(facts.run::leavesOut))
                .count();
        if (facts.waits().missingRanks() > 0) {
            gaps.add(Message.of(
                    "findings.data.ranks", captured, captured + facts.waits().missingRanks()));
        } else if (captured == 1
                && facts.steps().rows().stream()
                        .anyMatch(row -> row.figures().backward().tailNs() != null)) {
            gaps.add(Message.of("findings.data.alone"));
        }
        List<Member> cut =
                facts.recorded.members().stream().filter(Member::partial).toList();
        if (!cut.isEmpty()) {
            gaps.add(Message.of(
                    "findings.data.cut",
                    Message.firstOf(cut.stream().map(Member::title).toList(), SHOWN)));
        }
        Stream.of(facts.steps().warnings(), facts.waits().warnings())
                .flatMap(warnings -> Note.select(
                        warnings,
                        WarningCode.VENDOR_TABLE,
                        WarningCode.SIDE_FILE_SKIPPED,
                        WarningCode.RANKS_UNPAIRED,
                        WarningCode.CAPTURE_REPEATED,
                        WarningCode.STEPS_CUT,
                        WarningCode.STEPS_DIFFER)
                        .stream())
                .distinct()
                .forEach(warning -> gaps.add(Note.from(warning).text()));
        facts.run.coverage().gaps().stream()
                .map(CoverageSummary.Gap.class::cast)
                .filter(gap -> !gap.code().equals("fusion") || gap.cause().kind() == WarningCode.SHAPES_MISSING)
                // A job in which no rank has a backward pass serves a model, and lacks nothing.
                .filter(gap -> gap.cause().kind() != WarningCode.NO_BACKWARD || gap.captures() != null)
                .map(gap -> gap.captures() == null ? gap.cause().text() : gap.text())
                .distinct()
                .limit(SHOWN)
                .forEach(gaps::add);
        if (gaps.isEmpty()) {
            return List.of(Finding.fine(NAME, "findings.data.fine"));
        }
        Finding.TimelineLocation end = cut.stream()
                .flatMap(member -> Stream.ofNullable(member.dense())
                        .map(span -> new Finding.TimelineLocation(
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
                Message.of("findings.data.found"),
                gaps,
                Message.of("findings.data.remedy"),
                end));
    }
}
