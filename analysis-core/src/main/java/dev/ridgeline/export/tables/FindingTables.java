package dev.ridgeline.export.tables;

import static dev.ridgeline.export.table.TableColumn.bytes;
import static dev.ridgeline.export.table.TableColumn.number;
import static dev.ridgeline.export.table.TableColumn.share;
import static dev.ridgeline.export.table.TableColumn.text;
import static dev.ridgeline.export.table.TableColumn.time;
import static dev.ridgeline.text.Message.duration;
import static java.util.Objects.requireNonNull;

import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.findings.PricedFindings;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.findings.Stake;
import dev.ridgeline.model.Lists;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The table of findings. Keys are a contract with scripts: add to them, never rename. */
public final class FindingTables {
    /** A replay that saves this many times what the rule itself counts needs a word of explanation. */
    private static final double NOTABLY_MORE = 1.2;

    /** A finding with the run that it is about. */
    public record Row(
            String run,
            long recordedNs,
            Finding finding,
            @Nullable Stake stake) {
        public static List<Row> allOf(RunFacts facts) {
            return facts.findings().all().stream()
                    .map(each -> new Row(facts.run.name(), facts.recordedNs(), each.finding(), each.stake()))
                    .toList();
        }

        /** For people: the narrow rules that lack the same data become one row. */
        public static List<Row> folded(List<Row> rows) {
            return Lists.groupBy(rows, row -> row.finding.isUnchecked() ? List.of(row.run, row.remedy()) : row)
                    .values()
                    .stream()
                    .map(alike -> alike.size() == 1
                            ? alike.get(0)
                            : new Row(
                                    alike.get(0).run,
                                    alike.get(0).recordedNs,
                                    Finding.allUnchecked(
                                            alike.stream().map(Row::finding).toList()),
                                    null))
                    .toList();
        }

        public @Nullable Double share() {
            return finding.atStakeNs() == null ? null : (double) finding.atStakeNs() / (double) recordedNs;
        }

        /** Empty where no time is at stake. */
        public Message saving() {
            return stake == null
                    ? finding.atStakeBytes() == null
                            ? Message.EMPTY
                            : Message.of("findings.bytes_at_stake", Message.bytes(finding.atStakeBytes()))
                    : Message.sentences(
                            stake.text(),
                            stake.isReplayed() && stake.share() > NOTABLY_MORE * requireNonNull(share())
                                    ? Message.of("findings.passed_on")
                                    : Message.EMPTY);
        }

        public Message remedy() {
            return finding.remedy() == null ? Message.EMPTY : Message.of("findings.remedy", finding.remedy());
        }

        /** Empty where it has no place. */
        public Message where() {
            Finding.TimelineLocation place = finding.place();
            return place == null
                    ? Message.EMPTY
                    : Message.of(
                            "findings.where",
                            place.member().title(),
                            place.step() == null ? "" : Message.of("findings.in_step", place.step()),
                            duration(place.span().startNs()),
                            duration(place.span().durationNs()));
        }

        private @Nullable Object ofPlace(Function<Finding.TimelineLocation, @Nullable Object> part) {
            return finding.place() == null ? null : part.apply(finding.place());
        }
    }

    private FindingTables() {}

    public static ResultTable<Row> findings(List<RunFacts> runs) {
        List<Row> rows =
                runs.stream().flatMap(facts -> Row.allOf(facts).stream()).toList();
        Map<String, PricedFindings.Together> together = new LinkedHashMap<>();
        runs.forEach(facts -> Optional.ofNullable(facts.findings().together())
                .ifPresent(best -> together.put(facts.run.name(), best)));
        return ResultTable.<Row>of(
                        List.of(
                                text("run", null, Row::run),
                                text("rule", null, row -> row.finding.rule()),
                                text("status", null, row -> row.finding.status()),
                                time("at_stake_ns", null, row -> row.finding.atStakeNs()),
                                share("share", null, Row::share),
                                text("finding", null, row -> row.finding.headline()),
                                text(
                                        "evidence",
                                        null,
                                        row -> Message.sentences(
                                                row.finding.evidence().toArray())),
                                text("remedy", null, row -> row.finding.remedy()),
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
                                text("step", null, row -> row.ofPlace(Finding.TimelineLocation::step)),
                                time(
                                        "start_ns",
                                        null,
                                        row -> row.ofPlace(place -> place.span().startNs())),
                                time(
                                        "duration_ns",
                                        null,
                                        row -> row.ofPlace(place -> place.span().durationNs())),
                                time("per_step_ns", null, row -> row.stake == null ? null : row.stake.perStepNs()),
                                share("step_share", null, row -> row.stake == null ? null : row.stake.share()),
                                text(
                                        "priced_by",
                                        null,
                                        row -> row.stake == null
                                                ? null
                                                : row.stake.isReplayed() ? "replay" : "estimate"),
                                bytes("at_stake_bytes", null, row -> row.finding.atStakeBytes())),
                        rows)
                .with(
                        "together",
                        together.entrySet().stream()
                                .map(best -> new TreeMap<>(Map.of(
                                        "run",
                                        best.getKey(),
                                        "rules",
                                        best.getValue().findings().stream()
                                                .map(Finding::rule)
                                                .toList(),
                                        "per_step_ns",
                                        best.getValue().stake().perStepNs(),
                                        "step_share",
                                        best.getValue().stake().share())))
                                .toList())
                .shownAsLines(linesOf(Row.folded(rows), together));
    }

    /** What the best remedies give together follows the last finding that was found. */
    private static List<Message> linesOf(List<Row> rows, Map<String, PricedFindings.Together> together) {
        Set<String> untold = new HashSet<>(together.keySet());
        boolean several = rows.stream().map(Row::run).distinct().count() > 1;
        List<Message> lines = new ArrayList<>();
        for (Row row : rows) {
            Finding finding = row.finding;
            Message stated = finding.status() == Finding.Status.FOUND
                    ? finding.headline()
                    : Message.of("common.about", finding.status().title(), finding.headline());
            Message head = several ? Message.of("common.about", row.run, stated) : stated;
            if (finding.status() == Finding.Status.FOUND) {
                lines.add(Message.sentences(head, row.saving()));
                finding.evidence().forEach(each -> lines.add(Message.of("common.bullet", each)));
                lines.addAll(List.of(
                        Message.of("common.indented", Message.sentences(row.remedy(), row.where())), Message.EMPTY));
            } else {
                if (untold.remove(row.run)) {
                    lines.addAll(List.of(requireNonNull(together.get(row.run)).text(), Message.EMPTY));
                }
                lines.add(Message.sentences(head, finding.remedy()));
            }
        }
        return lines;
    }
}
