package dev.ridgeline.export.tables;

import static dev.ridgeline.export.table.TableColumn.listed;
import static dev.ridgeline.export.table.TableColumn.number;
import static dev.ridgeline.export.table.TableColumn.share;
import static dev.ridgeline.export.table.TableColumn.text;
import static dev.ridgeline.export.table.TableColumn.time;
import static dev.ridgeline.export.table.TableColumn.word;

import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import dev.ridgeline.text.Message;
import dev.ridgeline.whatif.CriticalPath;
import dev.ridgeline.whatif.PathSlice;
import dev.ridgeline.whatif.Prediction;
import dev.ridgeline.whatif.SavedScenario;
import java.util.List;

/** The tables of scenarios and of critical paths. Keys are a contract with scripts: add to them, never rename. */
public final class WhatIfTables {
    private WhatIfTables() {}

    /** Beside each row people read what its caveats are about, and the warnings say why. */
    public static ResultTable<Prediction> predictions(Report<Prediction> report) {
        List<Note> caveats = report.rows().stream()
                .flatMap(row -> row.caveats().stream())
                .distinct()
                .toList();
        List<TableColumn<Prediction>> columns = List.of(
                text("run", "run", Prediction::run),
                text("scenario", null, Prediction::scenario),
                text("change", "scenario", row -> row.change().text()),
                time("measured_ns", "measured", Prediction::measuredNs),
                time("replayed_ns", "replayed", Prediction::replayedNs),
                time("predicted_ns", "predicted", Prediction::predictedNs),
                time("gain_ns", "gain", Prediction::gainNs),
                share("share", "share", Prediction::share),
                listed(text("options", null, row -> row.change().options())),
                text(
                        "caveat",
                        null,
                        row -> row.caveats().isEmpty()
                                ? null
                                : Message.sentences(
                                        row.caveats().stream().map(Note::text).toArray())),
                text(
                        "caveat_topics",
                        "caveats",
                        row -> row.caveats().isEmpty()
                                ? null
                                : Message.list(row.caveats().stream()
                                        .map(WhatIfTables::topicOf)
                                        .toList())));
        return ResultTable.of(columns, new RowReport<>(report.rows(), Lists.concat(report.warnings(), caveats)));
    }

    private static Message topicOf(Note caveat) {
        return switch (caveat.kind()) {
            case REPLAY_DIFFERS -> Message.of("whatif.topic_miss");
            case RANKS_MISSING -> Message.of("whatif.topic_ranks");
            case VENDOR_TABLE -> Message.of("whatif.topic_kernels");
            case NO_HOST_OPS -> Message.of("whatif.topic_host");
            default -> Message.of("whatif.topic_match");
        };
    }

    public static ResultTable<SavedScenario> saved(List<SavedScenario> scenarios) {
        return ResultTable.of(
                List.of(
                        text("name", "name", SavedScenario::name),
                        text("change", "scenario", row -> row.change().text()),
                        time("measured_ns", "measured", SavedScenario::measuredNs),
                        time("replayed_ns", null, SavedScenario::replayedNs),
                        time("predicted_ns", "predicted", SavedScenario::predictedNs),
                        listed(text("options", null, row -> row.change().options())),
                        text("saved_at", "saved", SavedScenario::savedAt)),
                scenarios);
    }

    public static ResultTable<SavedScenario.Check> checks(List<SavedScenario.Check> checks) {
        return ResultTable.<SavedScenario.Check>of(
                        List.of(
                                text("run", null, SavedScenario.Check::run),
                                text("old_run", null, SavedScenario.Check::oldRun),
                                text("scenario", null, check -> check.scenario().name()),
                                time(
                                        "measured_ns",
                                        null,
                                        check -> check.scenario().measuredNs()),
                                time(
                                        "predicted_ns",
                                        null,
                                        check -> check.scenario().predictedNs()),
                                time("achieved_ns", null, SavedScenario.Check::achievedNs),
                                share("miss", null, SavedScenario.Check::miss),
                                text("confirmed", null, SavedScenario.Check::isConfirmed)),
                        checks)
                .shownAsLines(checks.stream().map(SavedScenario.Check::text).toList());
    }

    public static ResultTable<CriticalPath.Part> parts(Report<CriticalPath.Part> report) {
        return ResultTable.of(
                List.of(
                        text("run", "run", part -> part.path().step().run()),
                        number("rank", null, part -> part.path().step().rank()),
                        text("role", "role", part -> part.path().step().role()),
                        text("step", "step", part -> part.path().step().step()),
                        word("category", "category", CriticalPath.Part::category),
                        time("critical_ns", "critical", CriticalPath.Part::criticalNs),
                        share(
                                "share",
                                "share",
                                part -> (double) part.criticalNs()
                                        / (double) Math.max(1, part.path().stepNs())),
                        time("step_ns", "step_length", part -> part.path().stepNs())),
                report);
    }

    public static ResultTable<PathSlice> slices(Report<PathSlice> report) {
        boolean hasSlack = report.rows().stream().anyMatch(slice -> slice.slackNs() > 0);
        return ResultTable.of(
                List.of(
                        text("run", "run", PathSlice::run),
                        text("capture", null, slice -> slice.piece().member().id()),
                        number("rank", "rank", slice -> slice.piece().member().rank()),
                        number("device", null, slice -> slice.piece().member().device()),
                        text("step", "step", PathSlice::step),
                        word("category", "category", slice -> slice.piece().category()),
                        text("name", "name", PathSlice::name),
                        time("start_ns", "start", slice -> slice.piece().span().startNs()),
                        time(
                                "duration_ns",
                                "duration",
                                slice -> slice.piece().span().durationNs()),
                        time("slack_ns", hasSlack ? "slack" : null, PathSlice::slackNs)),
                report);
    }
}
