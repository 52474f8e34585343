package dev.ridgeline.export;

import static dev.ridgeline.export.TableColumn.bytes;
import static dev.ridgeline.export.TableColumn.number;
import static dev.ridgeline.export.TableColumn.ratio;
import static dev.ridgeline.export.TableColumn.text;
import static dev.ridgeline.export.TableColumn.time;

import dev.ridgeline.analysis.ranks.Link;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.ranks.Wait;
import dev.ridgeline.analysis.ranks.WaitSum;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Rows;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import java.util.ArrayList;
import java.util.List;

/** The tables of waiting and of links. Keys are a contract with scripts: add to them, never rename. */
public final class RankTables {
    private static final List<TableColumn<WaitSum>> WAITS = List.of(
            number("collectives", "Collectives", WaitSum::collectives),
            number("paired", "Paired", WaitSum::paired),
            number("came_last", "Came last", WaitSum::cameLast),
            time("caused_wait_ns", "Caused wait", WaitSum::causedNs),
            time("waiting_ns", "Waited", WaitSum::waitingNs),
            time("rest_ns", "Rest", WaitSum::restNs),
            time("unexplained_ns", "Unexplained", WaitSum::unexplainedNs));

    private RankTables() {}

    public static ResultTable<RankWaits.Rank> ranks(Report<RankWaits.Rank> report) {
        List<TableColumn<RankWaits.Rank>> columns = new ArrayList<>(List.of(
                text("run", "Run", RankWaits.Rank::run),
                number("rank", "Rank", rank -> rank.seat().rank()),
                number("device", "Device", rank -> rank.seat().device()),
                text("host", "Host name", RankWaits.Rank::host),
                time(
                        "clock_offset_ns",
                        "Clock offset",
                        rank -> rank.seat().clock().offsetNs()),
                time(
                        "clock_residual_ns",
                        "Residual",
                        rank -> rank.seat().clock().residualNs())));
        WAITS.forEach(column -> columns.add(column.of(RankWaits.Rank::waits)));
        return ResultTable.of(columns, report);
    }

    public static ResultTable<StepRow<WaitSum>> steps(Report<StepRow<WaitSum>> report) {
        return ResultTables.perStep(report, WAITS);
    }

    public static ResultTable<StepRow<Wait>> collectives(Report<StepRow<Wait>> report) {
        return ResultTables.perStep(
                report,
                List.of(
                        text("name", "Collective", Wait::name),
                        time("start_ns", "Start", wait -> wait.span().startNs()),
                        time("duration_ns", "Duration", wait -> wait.span().durationNs()),
                        time("waiting_ns", "Waited", Wait::waitingNs),
                        time("rest_ns", "Rest", Wait::restNs),
                        number(
                                "last_rank",
                                "Last rank",
                                wait -> wait.late() == null ? null : wait.late().rank()),
                        time("caused_wait_ns", "Caused wait", wait -> wait.late() == null ? null : wait.causedNs())));
    }

    public static ResultTable<Link> links(List<Link> links) {
        return ResultTable.of(
                List.of(
                        text("run", "Run", Link::run),
                        text("group", "Group", Link::group),
                        number("from_rank", "From rank", Link::from),
                        number("to_rank", "To rank", Link::to),
                        text("ranks_within_group", "Within group", link -> !link.global()),
                        text("transport", "Transport", Link::transport),
                        bytes("bytes", "Size", Link::bytes),
                        time("transit_ns", "Transit", Link::transitNs),
                        ratio("gb_per_s", "GB/s", Link::bandwidth),
                        ratio("usual_gb_per_s", "Peers' GB/s", Link::usual)),
                new Rows<>(
                        links,
                        links.isEmpty()
                                ? List.of(
                                        new Note(
                                                "no_links",
                                                "No link traffic was recorded. "
                                                        + "Record at profiler_level Level1, and keep communication_matrix.json or analysis.db."))
                                : List.of()));
    }
}
