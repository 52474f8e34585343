package dev.ridgeline.export.tables;

import static dev.ridgeline.export.table.TableColumn.bytes;
import static dev.ridgeline.export.table.TableColumn.flag;
import static dev.ridgeline.export.table.TableColumn.listed;
import static dev.ridgeline.export.table.TableColumn.number;
import static dev.ridgeline.export.table.TableColumn.ratio;
import static dev.ridgeline.export.table.TableColumn.share;
import static dev.ridgeline.export.table.TableColumn.text;
import static dev.ridgeline.export.table.TableColumn.time;
import static dev.ridgeline.export.table.TableColumn.word;

import dev.ridgeline.analysis.groups.CollectiveArrivals;
import dev.ridgeline.analysis.groups.GroupAnalysis;
import dev.ridgeline.analysis.groups.GroupTraffic;
import dev.ridgeline.analysis.groups.Traffic;
import dev.ridgeline.analysis.pipeline.Schedule;
import dev.ridgeline.analysis.pipeline.StageStep;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.ParallelAxis;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of groups and pipelines. Keys are a contract with scripts: add to them, never rename. */
public final class GroupTables {
    private static final List<TableColumn<GroupTraffic>> GROUP = List.of(
            text("run", "run", group -> group.run),
            text("name", "group", group -> group.group.name),
            text("kind", "kind", GroupTraffic::kind),
            TableColumn.of("ranks", "members", TableColumn.Kind.RANKS, group -> group.group.ranks));

    private static final List<TableColumn<Traffic>> TRAFFIC = List.of(
            number("count", "count", Traffic::count),
            bytes("bytes", "payload", Traffic::bytes),
            bytes("wire_bytes", "on_links", Traffic::wireBytes),
            time("duration_ns", null, Traffic::durationNs),
            time("transfer_ns", "transfer", Traffic::transferNs),
            time("wait_ns", "wait", Traffic::waitNs),
            time("hidden_ns", "hidden", Traffic::hiddenNs),
            time("exposed_ns", "exposed", Traffic::exposedNs));

    private static final List<TableColumn<Traffic>> BANDWIDTH = List.of(
            ratio("algorithm_gb_per_s", "algorithm_gb_s", Traffic::algorithmBandwidth),
            ratio("bus_gb_per_s", "bus_gb_s", Traffic::busBandwidth));

    private GroupTables() {}

    public static ResultTable<GroupTraffic> groups(List<GroupAnalysis> runs) {
        boolean lacksRanks = runs.stream()
                .flatMap(run -> run.groups().stream())
                .anyMatch(group -> !group.group.capturedRanks().equals(group.group.ranks));
        List<TableColumn<GroupTraffic>> columns = Lists.concat(
                GROUP,
                List.of(
                        TableColumn.of(
                                "captured_ranks",
                                lacksRanks ? "captured" : null,
                                TableColumn.Kind.RANKS,
                                group -> group.group.capturedRanks()),
                        word("axis", "axis", GroupTraffic::axis),
                        flag("inferred", "inferred", GroupTraffic::isInferred)));
        return tableOf(runs, GroupAnalysis::groups, Lists.concat(columns, within(TRAFFIC, group -> group.total)));
    }

    public static ResultTable<GroupTraffic.Operation> operations(List<GroupAnalysis> runs) {
        return tableOf(
                runs,
                run -> run.groups().stream()
                        .flatMap(group -> group.operations().stream())
                        .toList(),
                Stream.of(
                                within(GROUP, GroupTraffic.Operation::group),
                                List.<TableColumn<GroupTraffic.Operation>>of(
                                        word("operation", "operation", GroupTraffic.Operation::kind),
                                        word("content", "carries", GroupTraffic.Operation::content)),
                                within(TRAFFIC, GroupTraffic.Operation::traffic))
                        .flatMap(List::stream)
                        .toList());
    }

    public static ResultTable<GroupTraffic.SizeClass> sizes(List<GroupAnalysis> runs) {
        return tableOf(
                runs,
                run -> run.groups().stream()
                        .flatMap(group -> group.sizes().stream())
                        .toList(),
                Stream.of(
                                within(GROUP, GroupTraffic.SizeClass::group),
                                List.<TableColumn<GroupTraffic.SizeClass>>of(
                                        word("operation", "operation", GroupTraffic.SizeClass::kind),
                                        bytes("up_to_bytes", null, GroupTraffic.SizeClass::upToBytes),
                                        bytes("message_bytes", "message", GroupTraffic.SizeClass::meanBytes),
                                        number(
                                                "count",
                                                "count",
                                                size -> size.traffic().count()),
                                        time(
                                                "transfer_ns",
                                                "transfer",
                                                size -> size.traffic().transferNs())),
                                within(BANDWIDTH, GroupTraffic.SizeClass::traffic))
                        .flatMap(List::stream)
                        .toList());
    }

    public static ResultTable<GroupAnalysis.Rank> ranks(List<GroupAnalysis> runs) {
        List<TableColumn<GroupAnalysis.Rank>> columns = new ArrayList<>(List.of(
                text("run", "run", GroupAnalysis.Rank::run),
                number("rank", "rank", rank -> rank.captures().rank()),
                number("device", "device", rank -> rank.captures().device())));
        for (ParallelAxis axis : ParallelAxis.values()) {
            columns.add(new TableColumn<>(
                    axis.name().toLowerCase(Locale.ROOT) + "_index",
                    Message.verbatim(axis.abbreviation()),
                    TableColumn.Kind.NUMBER,
                    rank -> rank.layout().placeOf(rank.captures().rank(), axis)));
        }
        return tableOf(runs, GroupAnalysis::ranks, Lists.concat(columns, within(TRAFFIC, GroupAnalysis.Rank::traffic)));
    }

    public static ResultTable<CollectiveArrivals> collectives(Report<CollectiveArrivals> report) {
        List<TableColumn<CollectiveArrivals>> columns = List.of(
                text("run", "run", call -> call.group.run),
                text("name", "collective", call -> call.first.name()),
                text("group", null, call -> call.group.group.name),
                text("kind", "kind", call -> call.group.kind()),
                word("operation", null, call -> call.first.key().kind()),
                text("step", "step", call -> call.step),
                TableColumn.of(
                        "ranks",
                        "members",
                        TableColumn.Kind.RANKS,
                        call -> call.ranks.contains(null) ? null : call.ranks),
                time("start_ns", "start", CollectiveArrivals::startNs),
                listed(time("arrivals_ns", null, call -> call.arrivalsNs)),
                listed(time("lateness_ns", "lateness", CollectiveArrivals::latenessNs)),
                number("last_rank", "last_rank", call -> call.last == null ? null : call.last.rank()));
        return ResultTable.of(
                Lists.concat(
                        columns,
                        GroupTables.<CollectiveArrivals, Traffic>within(TRAFFIC, call -> call.traffic).stream()
                                .map(column -> Set.of("bytes", "transfer_ns", "wait_ns")
                                                .contains(column.key())
                                        ? column
                                        : column.headed(null))
                                .toList()),
                report);
    }

    public static ResultTable<StepRow<StageStep>> stages(Report<StepRow<StageStep>> report) {
        return StepTables.perStep(
                report,
                List.of(
                        listed(number("pipeline", null, StageStep::pipeline)),
                        number("stage", "pipeline_stage", StageStep::stage),
                        word("schedule", "schedule", ofSchedule(Schedule::kind)),
                        number("micro_batches", "micro_batches", ofSchedule(Schedule::microBatches)),
                        number("chunks", null, ofSchedule(Schedule::chunks)),
                        time("computing_ns", "computing", StageStep::computingNs),
                        time("pipeline_wait_ns", "pipeline_wait", StageStep::pipelineWaitNs),
                        time("warm_up_ns", "warm_up", step -> step.waitNs(StageStep.Phase.WARM_UP)),
                        time("steady_ns", "steady", step -> step.waitNs(StageStep.Phase.STEADY)),
                        time("cool_down_ns", "cool_down", step -> step.waitNs(StageStep.Phase.COOL_DOWN)),
                        time(
                                "start_ns",
                                null,
                                step -> step.span() == null ? null : step.span().startNs()),
                        time(
                                "duration_ns",
                                null,
                                step -> step.span() == null ? null : step.span().durationNs()),
                        share("measured_bubble", "measured_bubble", StageStep::measuredBubble),
                        share("ideal_bubble", "ideal_bubble", ofSchedule(Schedule::idealBubble))));
    }

    private static Function<StageStep, @Nullable Object> ofSchedule(Function<Schedule, Object> part) {
        return step -> step.schedule() == null ? null : part.apply(step.schedule());
    }

    private static <R, T> List<TableColumn<R>> within(List<TableColumn<T>> columns, Function<R, T> part) {
        return columns.stream().map(column -> column.within(part)).toList();
    }

    /** With each run's layout, as a sentence and beside the rows. */
    private static <T> ResultTable<T> tableOf(
            List<GroupAnalysis> runs, Function<GroupAnalysis, List<T>> rowsOf, List<TableColumn<T>> columns) {
        List<TableColumn<GroupAnalysis>> layout = new ArrayList<>(List.of(
                text("run", null, GroupAnalysis::run),
                number("ranks", null, run -> run.layout().ranks()),
                flag("inferred", null, run -> run.layout().inferred())));
        Stream.of(ParallelAxis.values())
                .forEach(axis -> layout.add(number(
                        axis.name().toLowerCase(Locale.ROOT),
                        null,
                        run -> run.layout().sizes().get(axis))));
        return new ResultTable<>(
                columns,
                runs.stream().flatMap(run -> rowsOf.apply(run).stream()).toList(),
                runs.stream().flatMap(run -> run.warnings().stream()).toList(),
                Map.of("layouts", ResultTable.of(layout, runs).records()),
                runs.stream()
                        .map(run -> runs.size() > 1
                                ? Message.of(
                                        "common.about", run.run(), run.layout().text())
                                : run.layout().text())
                        .toList(),
                List.of());
    }
}
