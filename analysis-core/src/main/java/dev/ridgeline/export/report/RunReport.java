package dev.ridgeline.export.report;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.analysis.groups.GroupAnalysis;
import dev.ridgeline.analysis.idle.IdleAnalysis;
import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.analysis.kernels.KernelTotals.Grouping;
import dev.ridgeline.analysis.kernels.ModuleTimes;
import dev.ridgeline.analysis.kernels.StepWork;
import dev.ridgeline.analysis.memory.MemoryMoment;
import dev.ridgeline.analysis.pipeline.PipelineAnalysis;
import dev.ridgeline.analysis.pipeline.PipelineWaits;
import dev.ridgeline.analysis.run.PhaseLatency;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.FindingTables;
import dev.ridgeline.export.tables.FusionTables;
import dev.ridgeline.export.tables.GroupTables;
import dev.ridgeline.export.tables.IdleTables;
import dev.ridgeline.export.tables.KernelTables;
import dev.ridgeline.export.tables.MemoryTables;
import dev.ridgeline.export.tables.RankTables;
import dev.ridgeline.export.tables.RoleTables;
import dev.ridgeline.export.tables.StepTables;
import dev.ridgeline.export.tables.WhatIfTables;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.findings.RunFacts;
import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.UserData;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.whatif.CriticalPath;
import dev.ridgeline.whatif.Prediction;
import dev.ridgeline.whatif.StandardScenarios;
import dev.ridgeline.whatif.WhatIf;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's findings, charts, tables and fusion advice on one page. */
public final class RunReport {
    private static final int MOST_ROWS = 64;
    private static final int MOST_KERNELS = 20;
    private static final int MOST_SCANNED = 16;
    private static final int LONGEST_STRETCHES = 10;
    private static final int MODULE_LEVELS = 4;

    /** What the user has added to the run. */
    public record Remarks(String notes, List<UserData.Marker> markers) {
        public static Remarks of(StoredRun run, UserData data) {
            return new Remarks(data.notes(run.name()), data.markers(run));
        }
    }

    private final RunFacts facts;
    private final ReportWriter page;

    private final Language language;
    private final ReportCharts charts;
    private final @Nullable Double peakTflops;

    private RunReport(RunFacts facts, ReportWriter page, Language language, @Nullable Double peakTflops) {
        this.peakTflops = peakTflops;
        this.language = language;
        this.charts = new ReportCharts(language);
        this.facts = facts;
        this.page = page;
    }

    public static String html(RunFacts facts, Language language, @Nullable Double peakTflops, Remarks remarks) {
        return new RunReport(
                        facts, new HtmlReportWriter(facts.run.name() + " · Ridgeline", language), language, peakTflops)
                .write(remarks);
    }

    public static String markdown(RunFacts facts, Language language, @Nullable Double peakTflops, Remarks remarks) {
        return new RunReport(facts, new MarkdownReportWriter(language), language, peakTflops).write(remarks);
    }

    private String write(Remarks remarks) {
        RunAnalysis run = facts.recorded;
        page.heading(1, run.name());
        boolean synthetic = run.members().stream()
                .limit(1)
                .anyMatch(member -> member.open().manifest().synthetic());
        paragraph(Message.sentences(
                synthetic ? Message.of("report.synthetic") : null,
                Message.of(
                        "report.extent",
                        Message.count(run.members().size(), "capture"),
                        Message.ranges(run.members().stream()
                                .flatMap(member -> Stream.ofNullable(member.rank()))
                                .distinct()
                                .toList()),
                        Message.duration(run.run.durationNs()))));
        remarks(remarks);
        findings();
        if (!facts.roles().isEmpty()) {
            heading("report.roles");
            page.chart(charts.roles(facts.roles()));
            table(RoleTables.totals(new RowReport<>(facts.roles(), List.of())), MOST_ROWS);
        }
        Report<StepRow<StepTimes>> steps = PipelineWaits.stepsOf(run);
        if (!steps.rows().isEmpty()) {
            heading("report.steps");
            page.chart(charts.steps(steps.rows()));
            table(StepTables.steps(steps, new StepWork(List.of(run), peakTflops)), MOST_ROWS);
            PhaseLatency.ofRuns(steps.rows()).forEach(phase -> paragraph(StepTables.describe(phase)));
        }
        section(
                "report.backward",
                StepTables.backward(new RowReport<>(
                        run.backward().rows().stream()
                                .filter(row -> row.figures().fpBpNs() != null)
                                .toList(),
                        List.of())),
                MOST_ROWS);
        facts.replay().ifPresent(this::whatIf);
        fusion();
        section("report.ranks", RankTables.ranks(new RowReport<>(facts.waits().ranks(), List.of())), MOST_ROWS);
        groups();
        idle();
        section("report.links", RankTables.links(facts.links(), facts.run.run), MOST_KERNELS);
        kernels();
        memory();
        List<Message> notes = Stream.of(facts.warnings(), facts.advice().warnings())
                .flatMap(List::stream)
                .map(warning -> Note.from(warning).text())
                .distinct()
                .limit(MOST_ROWS)
                .toList();
        if (!notes.isEmpty()) {
            heading("report.notes");
            point(Message.of("report.skipped"), notes);
        }
        return page.finish();
    }

    private void remarks(Remarks remarks) {
        if (!remarks.notes.isBlank() || !remarks.markers.isEmpty()) {
            heading("report.remarks");
            remarks.notes
                    .lines()
                    .filter(line -> !line.isBlank())
                    .map(String::strip)
                    .forEach(page::paragraph);
            remarks.markers.forEach(marker ->
                    paragraph(Message.of("report.marker", Message.duration(marker.positionNs()), marker.name())));
        }
    }

    private void findings() {
        heading("report.findings");
        List<FindingTables.Row> rows = FindingTables.Row.folded(FindingTables.Row.allOf(facts));
        for (FindingTables.Row row : rows) {
            Finding finding = row.finding();
            if (finding.status() == Finding.Status.FOUND) {
                point(
                        Message.of("common.about", finding.title(), finding.headline()),
                        Stream.of(List.of(row.saving()), finding.evidence(), List.of(row.remedy(), row.where()))
                                .flatMap(List::stream)
                                .filter(line -> !line.equals(Message.EMPTY))
                                .toList());
                Optional.ofNullable(finding.place())
                        .map(place -> TimelinePicture.of(facts.run, place, language))
                        .filter(picture -> !picture.lines().isEmpty())
                        .ifPresent(page::chart);
            }
        }
        Optional.ofNullable(facts.findings().together()).ifPresent(best -> point(best.text(), List.of()));
        for (Finding.Status status : List.of(Finding.Status.CANNOT_TELL, Finding.Status.FINE)) {
            List<Message> lines = rows.stream()
                    .map(FindingTables.Row::finding)
                    .filter(finding -> finding.status() == status)
                    .map(finding -> Message.sentences(finding.headline(), finding.remedy()))
                    .toList();
            if (!lines.isEmpty()) {
                point(status.title(), lines);
            }
        }
    }

    private void whatIf(WhatIf model) {
        ResultTable<Prediction> scenarios =
                WhatIfTables.predictions(new RowReport<>(StandardScenarios.of(model), List.of()));
        section("report.whatif", scenarios, MOST_ROWS);
        Lists.concat(model.caveats(), model.warnings())
                .forEach(warning -> paragraph(Note.from(warning).text()));
        section(
                "report.path",
                WhatIfTables.parts(new RowReport<>(CriticalPath.typicalOf(model).parts(), List.of())),
                MOST_ROWS);
    }

    private void fusion() {
        FusionResult advice = facts.advice();
        ResultTable<FusionTables.Row> plans = FusionTables.of(Map.of(facts.run.name(), advice));
        if (advice.verdict() == Verdict.NO_GRADIENT_COMMUNICATION) {
            return;
        }
        heading("report.fusion");
        plans.paragraphs().forEach(this::paragraph);
        if (advice.input() != null) {
            page.chart(charts.splits(advice));
            table(plans, MOST_ROWS);
        }
        if (advice.input() != null && advice.verdict() == Verdict.IMPROVES) {
            paragraph(Message.of("report.setting"));
            try {
                page.code(requireNonNull(advice.exportedTo(advice.likelyTarget(), BucketLimits.NONE)
                                .setting())
                        .in(language));
            } catch (RidgelineException impossible) {
                paragraph(Message.reason(impossible));
            }
        }
    }

    private void groups() {
        if (!facts.recordedGroups().groups().isEmpty()) {
            List<GroupAnalysis> groups = List.of(facts.recordedGroups());
            heading("report.groups");
            paragraph(facts.recordedGroups().layout().text());
            table(GroupTables.operations(groups), MOST_ROWS);
            section("report.bandwidth", GroupTables.sizes(groups), MOST_KERNELS);
            section("report.pipeline", GroupTables.stages(PipelineAnalysis.of(facts.recordedJob())), MOST_ROWS);
        }
    }

    /** Every task is read for kernels and for idle time, so a large run shows its first captures. */
    private RunAnalysis firstCapturesOf(RunAnalysis run) {
        return run.narrowed(
                run.members().stream()
                        .limit(MOST_SCANNED)
                        .map(StoredRun.Member::id)
                        .collect(Collectors.toSet()),
                Set.of(),
                Set.of(),
                Set.of());
    }

    private void noteFirstCaptures(RunAnalysis run) {
        if (run.members().size() > MOST_SCANNED) {
            paragraph(Message.of("report.first_captures", MOST_SCANNED));
        }
    }

    private void idle() {
        IdleAnalysis idle = IdleAnalysis.of(firstCapturesOf(facts.run), LONGEST_STRETCHES);
        if (idle.stretches() > 0) {
            heading("report.idle");
            noteFirstCaptures(facts.run);
            paragraph(IdleTables.summaryOf(idle));
            table(IdleTables.stretches(List.of(idle)), LONGEST_STRETCHES);
        }
    }

    private void kernels() {
        RunAnalysis first = firstCapturesOf(facts.recorded);
        ResultTable<KernelTotal> types =
                KernelTables.totals(KernelTotals.measured(first, Grouping.TYPE, Set.of(), peakTflops));
        if (!types.rows().isEmpty()) {
            heading("report.kernels");
            noteFirstCaptures(facts.recorded);
            withWords(types, MOST_KERNELS);
            Note.select(types.warnings(), WarningCode.FLOPS_ASSUMED, WarningCode.NO_PEAK, WarningCode.PEAK_EXCEEDED)
                    .forEach(warning -> paragraph(Note.from(warning).text()));
            ResultTable<ModuleTimes> modules = KernelTables.modules(ModuleTimes.of(first, Set.of()));
            section(
                    "report.modules",
                    modules.withRows(modules.rows().stream()
                            .filter(module -> module.path().size() <= MODULE_LEVELS)
                            .toList()),
                    MOST_ROWS);
        }
    }

    /** The details are those of the fullest capture. */
    private void memory() {
        Report<StepRow<MemoryMoment>> peaks = facts.memory().analysis.moments(null);
        facts.memory().analysis.ofFullest().ifPresent(own -> {
            section("report.memory", MemoryTables.moments(peaks, true), MOST_ROWS);
            Note.select(peaks.warnings(), WarningCode.MEMORY_INCOMPLETE, WarningCode.NO_MEMORY).stream()
                    .limit(LONGEST_STRETCHES)
                    .forEach(warning -> paragraph(Note.from(warning).text()));
            withWords(MemoryTables.operators(own.byOperator(null)), LONGEST_STRETCHES);
            withWords(MemoryTables.spans(own.bySteps()), MOST_KERNELS);
            ResultTable<?> estimate = MemoryTables.recomputation(own.recomputation(), true);
            if (!estimate.rows().isEmpty()) {
                heading("report.recompute");
                withWords(estimate, LONGEST_STRETCHES);
            }
        });
    }

    /** Its sentences come first. */
    private void withWords(ResultTable<?> table, int most) {
        Lists.concat(table.closing(), table.paragraphs()).forEach(this::paragraph);
        if (!table.rows().isEmpty()) {
            table(table, most);
        }
    }

    private void section(String key, ResultTable<?> table, int most) {
        if (!table.rows().isEmpty()) {
            heading(key);
            table(table, most);
        }
    }

    private void table(ResultTable<?> table, int most) {
        page.table(table.limitedTo(most));
        if (table.rows().size() > most) {
            paragraph(Message.of("report.first_rows", most, table.rows().size()));
        }
    }

    private void heading(String key) {
        page.heading(2, Message.of(key).in(language));
    }

    private void paragraph(Message text) {
        page.paragraph(text.in(language));
    }

    private void point(Message lead, List<Message> details) {
        page.point(
                lead.in(language),
                details.stream().map(detail -> detail.in(language)).toList());
    }
}
