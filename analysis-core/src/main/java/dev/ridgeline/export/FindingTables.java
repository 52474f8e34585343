package dev.ridgeline.export;

import static dev.ridgeline.export.TableColumn.number;
import static dev.ridgeline.export.TableColumn.share;
import static dev.ridgeline.export.TableColumn.text;
import static dev.ridgeline.export.TableColumn.time;
import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.compare.Difference;
import dev.ridgeline.analysis.compare.Threshold;
import dev.ridgeline.findings.Facts;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.findings.Findings;
import dev.ridgeline.findings.Phrase;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tables of findings and of comparisons. Keys are a contract with scripts: add to them, never rename. */
public final class FindingTables {
    /** A finding with the run that it is about. */
    public record Row(String run, long recordedNs, Finding finding) {
        public static List<Row> allOf(Facts facts) {
            return Findings.of(facts).stream()
                    .map(finding -> new Row(facts.run.name(), facts.recordedNs, finding))
                    .toList();
        }

        public @Nullable Double share() {
            return finding.atStakeNs() == null ? null : (double) finding.atStakeNs() / (double) recordedNs;
        }

        /** Empty where no time is at stake. */
        public String stake() {
            return finding.atStakeNs() == null
                    ? ""
                    : "At stake: %s a rank, %s of the recording."
                            .formatted(Units.duration(finding.atStakeNs()), Units.percent(requireNonNull(share())));
        }

        /** Empty where it has no place. */
        public String where() {
            Finding.Place place = finding.place();
            return place == null
                    ? ""
                    : "On the timeline: %s%s, at %s for %s."
                            .formatted(
                                    place.member().title(),
                                    place.step() == null ? "" : ", step " + place.step(),
                                    Units.duration(place.span().startNs()),
                                    Units.duration(place.span().durationNs()));
        }

        private @Nullable Object ofPlace(Function<Finding.Place, @Nullable Object> part) {
            return finding.place() == null ? null : part.apply(finding.place());
        }
    }

    private FindingTables() {}

    public static ResultTable<Row> findings(List<Row> rows) {
        boolean several = rows.stream().map(Row::run).distinct().count() > 1;
        List<String> lines = new ArrayList<>();
        for (Row row : rows) {
            Finding finding = row.finding;
            String remedy = finding.remedy() == null ? "" : finding.remedy().text();
            String head = (several ? row.run + ": " : "")
                    + switch (finding.status()) {
                        case FOUND -> "";
                        case CANNOT_TELL -> "Cannot tell: ";
                        case FINE -> "Fine: ";
                    }
                    + finding.headline().text();
            if (finding.status() == Finding.Status.FOUND) {
                lines.add((head + " " + row.stake()).strip());
                finding.evidence().forEach(phrase -> lines.add("  - " + phrase.text()));
                lines.addAll(List.of(("  Remedy: " + remedy + " " + row.where()).stripTrailing(), ""));
            } else {
                lines.add((head + " " + remedy).strip());
            }
        }
        return ResultTable.<Row>of(
                        List.of(
                                text("run", null, Row::run),
                                text("rule", null, row -> row.finding.rule()),
                                text("status", null, row -> ResultTables.word(row.finding.status())),
                                time("at_stake_ns", null, row -> row.finding.atStakeNs()),
                                share("share", null, Row::share),
                                text(
                                        "finding",
                                        null,
                                        row -> row.finding.headline().text()),
                                text(
                                        "evidence",
                                        null,
                                        row -> row.finding.evidence().stream()
                                                .map(Phrase::text)
                                                .collect(Collectors.joining(" "))),
                                text(
                                        "remedy",
                                        null,
                                        row -> row.finding.remedy() == null
                                                ? null
                                                : row.finding.remedy().text()),
                                text(
                                        "capture",
                                        null,
                                        row -> row.ofPlace(
                                                place -> place.member().id())),
                                number(
                                        "rank",
                                        null,
                                        row -> row.ofPlace(
                                                place -> place.member().rank())),
                                number(
                                        "device",
                                        null,
                                        row -> row.ofPlace(
                                                place -> place.member().device())),
                                text("step", null, row -> row.ofPlace(Finding.Place::step)),
                                time(
                                        "start_ns",
                                        null,
                                        row -> row.ofPlace(place -> place.span().startNs())),
                                time(
                                        "duration_ns",
                                        null,
                                        row -> row.ofPlace(place -> place.span().durationNs()))),
                        rows)
                .toldAs(lines);
    }

    /** @param threshold null if nothing is to fail */
    public static ResultTable<Difference> comparison(
            String before, String after, Report<Difference> report, @Nullable Threshold threshold) {
        return ResultTable.<Difference>of(
                        List.of(
                                text(
                                        "kind",
                                        "Kind",
                                        row -> ResultTables.word(row.figure().kind())),
                                text("role", "Role", row -> row.figure().role()),
                                text("name", "Name", row -> row.figure().name()),
                                time(
                                        "a_median_ns",
                                        "A",
                                        row -> row.before() == null
                                                ? null
                                                : row.before().medianNs()),
                                time(
                                        "a_spread_ns",
                                        "A's spread",
                                        row -> row.before() == null
                                                ? null
                                                : row.before().spreadNs()),
                                number(
                                        "a_count",
                                        null,
                                        row -> row.before() == null
                                                ? 0
                                                : row.before().count()),
                                time(
                                        "b_median_ns",
                                        "B",
                                        row -> row.after() == null
                                                ? null
                                                : row.after().medianNs()),
                                time(
                                        "b_spread_ns",
                                        "B's spread",
                                        row -> row.after() == null
                                                ? null
                                                : row.after().spreadNs()),
                                number(
                                        "b_count",
                                        null,
                                        row -> row.after() == null
                                                ? 0
                                                : row.after().count()),
                                time("change_ns", "Change", Difference::changeNs),
                                share("change", "Relative", Difference::change),
                                text("verdict", "Verdict", Difference::verdict),
                                text("exceeded", "Exceeded", row -> threshold != null && row.exceeds(threshold))),
                        report)
                .with("a", before)
                .with("b", after)
                .headedBy(
                        "A is %s, and B is %s. Each figure is a median over ranks and steps.".formatted(before, after));
    }
}
