package dev.ridgeline.export.report;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.analysis.KernelTotals;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.export.FindingTables;
import dev.ridgeline.export.FusionTables;
import dev.ridgeline.export.RankTables;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.ResultTables;
import dev.ridgeline.export.RoleTables;
import dev.ridgeline.findings.Facts;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.findings.Phrase;
import dev.ridgeline.fusion.Limits;
import dev.ridgeline.model.Rows;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.result.Warning;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A run's findings, charts, tables and fusion advice on one page. */
public final class RunReport {
    private static final int MOST_ROWS = 64;
    private static final int MOST_KERNELS = 20;

    private final Facts facts;
    private final Page page;

    private RunReport(Facts facts, Page page) {
        this.facts = facts;
        this.page = page;
    }

    public static String html(Facts facts) {
        return new RunReport(facts, new HtmlPage(facts.run.name() + " · Ridgeline")).write();
    }

    public static String markdown(Facts facts) {
        return new RunReport(facts, new MarkdownPage()).write();
    }

    private String write() {
        RunAnalysis run = facts.run;
        page.heading(1, run.name());
        boolean synthetic = run.members().stream()
                .limit(1)
                .anyMatch(member -> member.open().manifest().synthetic());
        page.paragraph("%s%s, ranks %s, %s recorded."
                .formatted(
                        synthetic ? "Synthetic data. " : "",
                        Units.count(run.members().size(), "capture"),
                        Units.ranges(run.members().stream()
                                .flatMap(member -> Stream.ofNullable(member.rank()))
                                .distinct()
                                .toList()),
                        Units.duration(run.run().durationNs())));
        findings();
        if (!facts.roles.isEmpty()) {
            page.heading(2, "Roles");
            page.chart(ReportCharts.roles(facts.roles));
            table(RoleTables.totals(new Rows<>(facts.roles, List.of())), MOST_ROWS);
        }
        Report<StepRow<StepTimes>> steps = run.steps();
        if (!steps.rows().isEmpty()) {
            page.heading(2, "Where a mean step goes");
            page.chart(ReportCharts.steps(steps.rows()));
            table(ResultTables.steps(steps), MOST_ROWS);
        }
        section(
                "Backward and gradient overlap",
                ResultTables.backward(new Rows<>(
                        run.backward().rows().stream()
                                .filter(row -> row.figures().fpBpNs() != null)
                                .toList(),
                        List.of())),
                MOST_ROWS);
        fusion();
        section("Ranks", RankTables.ranks(new Rows<>(facts.waits.ranks(), List.of())), MOST_ROWS);
        section("Links", RankTables.links(facts.links), MOST_KERNELS);
        section(
                "Kernels",
                RoleTables.kernels(KernelTotals.of(run, KernelTotals.Grouping.TYPE, Set.of())),
                MOST_KERNELS);
        List<String> notes = Stream.of(facts.steps.warnings(), facts.waits.warnings(), facts.advice.warnings())
                .flatMap(List::stream)
                .map(Warning::message)
                .distinct()
                .limit(MOST_ROWS)
                .toList();
        if (!notes.isEmpty()) {
            page.heading(2, "Notes");
            page.point("What was skipped, repaired or assumed", notes);
        }
        return page.finish();
    }

    private void findings() {
        page.heading(2, "Findings");
        List<FindingTables.Row> rows = FindingTables.Row.allOf(facts);
        for (FindingTables.Row row : rows) {
            Finding finding = row.finding();
            if (finding.status() == Finding.Status.FOUND) {
                page.point(
                        finding.headline().text(),
                        Stream.of(
                                        Stream.of(row.stake()),
                                        finding.evidence().stream().map(Phrase::text),
                                        Stream.ofNullable(finding.remedy()).map(remedy -> "Remedy: " + remedy.text()),
                                        Stream.of(row.where()))
                                .flatMap(lines -> lines)
                                .filter(line -> !line.isEmpty())
                                .toList());
            }
        }
        for (Finding.Status status : List.of(Finding.Status.CANNOT_TELL, Finding.Status.FINE)) {
            List<String> lines = rows.stream()
                    .map(FindingTables.Row::finding)
                    .filter(finding -> finding.status() == status)
                    .map(finding -> finding.headline().text()
                            + (finding.remedy() == null
                                    ? ""
                                    : " " + finding.remedy().text()))
                    .toList();
            if (!lines.isEmpty()) {
                page.point(status == Finding.Status.FINE ? "Fine" : "Cannot tell", lines);
            }
        }
    }

    private void fusion() {
        Advice advice = facts.advice;
        ResultTable<FusionTables.Row> plans = FusionTables.of(Map.of(facts.run.name(), advice));
        page.heading(2, "Fusion advice");
        plans.paragraphs().forEach(page::paragraph);
        if (advice.problem() != null) {
            page.chart(ReportCharts.splits(advice));
            table(plans, MOST_ROWS);
            page.paragraph(
                    "The setting of the recommended split (ridgeline fusion --target gives it for other frameworks):");
            try {
                page.code(requireNonNull(
                        advice.exportedTo(advice.likelyTarget(), Limits.NONE).setting()));
            } catch (RidgelineException impossible) {
                page.paragraph(String.valueOf(impossible.getMessage()));
            }
        }
    }

    private void section(String title, ResultTable<?> table, int most) {
        if (!table.rows().isEmpty()) {
            page.heading(2, title);
            table(table, most);
        }
    }

    private void table(ResultTable<?> table, int most) {
        page.table(table.limitedTo(most));
        if (table.rows().size() > most) {
            page.paragraph(
                    "The first %d of %d rows.".formatted(most, table.rows().size()));
        }
    }
}
