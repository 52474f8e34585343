package dev.ridgeline.export.tables;

import static dev.ridgeline.export.table.TableColumn.flag;
import static dev.ridgeline.export.table.TableColumn.number;
import static dev.ridgeline.export.table.TableColumn.share;
import static dev.ridgeline.export.table.TableColumn.text;
import static dev.ridgeline.export.table.TableColumn.time;
import static dev.ridgeline.export.table.TableColumn.word;

import dev.ridgeline.analysis.idle.IdleAnalysis;
import dev.ridgeline.analysis.idle.IdleTotal;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.Map;

/** The tables of idle time. Keys are a contract with scripts: add to them, never rename. */
public final class IdleTables {
    private IdleTables() {}

    /** The longest first, and after them a line on each cause. */
    public static ResultTable<IdleAnalysis.Row> stretches(List<IdleAnalysis> runs) {
        List<TableColumn<IdleAnalysis.Row>> columns = List.of(
                text("run", "run", IdleAnalysis.Row::run),
                text("capture", null, row -> row.stretch().member().id()),
                number("rank", "rank", row -> row.stretch().member().rank()),
                number("device", "device", row -> row.stretch().member().device()),
                text("role", "role", row -> row.stretch().member().role()),
                text("step", "step", row -> row.stretch().step()),
                time("start_ns", "start", IdleAnalysis.Row::startNs),
                time("duration_ns", "duration", row -> row.stretch().span().durationNs()),
                flag("between_steps", "between_steps", row -> row.stretch().betweenSteps()),
                word("cause", "cause", row -> row.stretch().cause()),
                text("name", "name", IdleAnalysis.Row::name));
        return new ResultTable<>(
                columns,
                runs.stream().flatMap(run -> run.longest().stream()).toList(),
                warningsOf(runs),
                Map.of(),
                List.of(),
                runs.stream()
                        .filter(run -> run.stretches() > 0)
                        .map(IdleTables::summaryOf)
                        .toList());
    }

    public static ResultTable<IdleTotal> totals(List<IdleAnalysis> runs) {
        return ResultTable.of(
                List.of(
                        text("run", "run", total -> total.run),
                        word("cause", "cause", total -> total.cause),
                        text("name", "name", total -> total.name),
                        number("count", "count", IdleTotal::count),
                        time("total_ns", "total", IdleTotal::totalNs),
                        share("share", "share", IdleTotal::share),
                        time("max_ns", "max", total -> total.longest().span().durationNs())),
                new RowReport<>(
                        runs.stream().flatMap(run -> run.totals().stream()).toList(), warningsOf(runs)));
    }

    public static Message summaryOf(IdleAnalysis run) {
        return Message.of(
                "idle.summary",
                run.longest().size(),
                run.stretches(),
                Message.duration(run.totalNs()),
                run.totals().stream()
                        .map(total -> Message.of("idle.cause_and_time", total.cause, Message.duration(total.totalNs())))
                        .toList());
    }

    private static List<Warning> warningsOf(List<IdleAnalysis> runs) {
        return runs.stream().flatMap(run -> run.warnings().stream()).toList();
    }
}
