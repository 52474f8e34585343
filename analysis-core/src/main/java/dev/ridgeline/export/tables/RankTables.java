package dev.ridgeline.export.tables;

import static dev.ridgeline.export.table.TableColumn.bytes;
import static dev.ridgeline.export.table.TableColumn.flag;
import static dev.ridgeline.export.table.TableColumn.number;
import static dev.ridgeline.export.table.TableColumn.ratio;
import static dev.ridgeline.export.table.TableColumn.text;
import static dev.ridgeline.export.table.TableColumn.time;

import dev.ridgeline.analysis.ranks.CollectiveWait;
import dev.ridgeline.analysis.ranks.LinkBandwidth;
import dev.ridgeline.analysis.ranks.RankWaits;
import dev.ridgeline.analysis.ranks.WaitTotals;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables of waiting and of links. Keys are a contract with scripts: add to them, never rename. */
public final class RankTables {
    private static final List<TableColumn<WaitTotals>> WAITS = List.of(
            number("collectives", "collectives", WaitTotals::collectives),
            number("paired", "paired", WaitTotals::paired),
            number("came_last", "came_last", WaitTotals::cameLast),
            time("caused_wait_ns", "caused_wait", WaitTotals::causedNs),
            time("waiting_ns", "waited", WaitTotals::waitingNs),
            time("rest_ns", "rest", WaitTotals::restNs),
            time("unexplained_ns", "unexplained", WaitTotals::unexplainedNs));

    private RankTables() {}

    public static ResultTable<RankWaits.Rank> ranks(Report<RankWaits.Rank> report) {
        List<TableColumn<RankWaits.Rank>> columns = new ArrayList<>(List.of(
                text("run", "run", RankWaits.Rank::run),
                number("rank", "rank", rank -> rank.rankCaptures().rank()),
                number("device", "device", rank -> rank.rankCaptures().device()),
                text("host", "host_name", RankWaits.Rank::host),
                time(
                        "clock_offset_ns",
                        "clock_offset",
                        rank -> rank.rankCaptures().clock().offsetNs()),
                time(
                        "clock_residual_ns",
                        "residual",
                        rank -> rank.rankCaptures().clock().residualNs())));
        WAITS.forEach(column -> columns.add(column.within(RankWaits.Rank::waits)));
        return ResultTable.of(columns, report);
    }

    public static ResultTable<StepRow<WaitTotals>> steps(Report<StepRow<WaitTotals>> report) {
        return StepTables.perStep(report, WAITS);
    }

    public static ResultTable<StepRow<CollectiveWait>> collectives(Report<StepRow<CollectiveWait>> report) {
        return StepTables.perStep(
                report,
                List.of(
                        text("name", "collective", CollectiveWait::name),
                        time("start_ns", "start", wait -> wait.span().startNs()),
                        time("duration_ns", "duration", wait -> wait.span().durationNs()),
                        time("waiting_ns", "waited", CollectiveWait::waitingNs),
                        time("rest_ns", "rest", CollectiveWait::restNs),
                        number(
                                "last_rank",
                                "last_rank",
                                wait -> wait.late() == null ? null : wait.late().rank()),
                        time("caused_wait_ns", "caused_wait", wait -> wait.late() == null ? null : wait.causedNs())));
    }

    public static ResultTable<LinkBandwidth> links(List<LinkBandwidth> links, @Nullable StoredRun run) {
        return ResultTable.of(
                List.of(
                        text("run", "run", LinkBandwidth::run),
                        text("group", "group", LinkBandwidth::group),
                        number("from_rank", "from_rank", LinkBandwidth::from),
                        number("to_rank", "to_rank", LinkBandwidth::to),
                        flag("ranks_within_group", "within_group", link -> !link.global()),
                        text("transport", "transport", LinkBandwidth::transport),
                        bytes("bytes", "size", LinkBandwidth::bytes),
                        time("transit_ns", "transit", LinkBandwidth::transitNs),
                        ratio("gb_per_s", "gb_s", LinkBandwidth::bandwidth),
                        ratio("usual_gb_per_s", "peers_gb_s", LinkBandwidth::usual)),
                new RowReport<>(
                        links,
                        links.isEmpty() && run != null
                                ? List.of(new Note(
                                        WarningCode.NO_LINKS, run.wording().apply(Message.of("analysis.no_links"))))
                                : List.of()));
    }
}
