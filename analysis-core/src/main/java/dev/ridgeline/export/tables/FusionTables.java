package dev.ridgeline.export.tables;

import static dev.ridgeline.export.table.TableColumn.listed;

import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.advice.PlanCheck;
import dev.ridgeline.advice.SavedPlan;
import dev.ridgeline.advice.StepPredictor;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.fusion.CollectiveCost;
import dev.ridgeline.fusion.cluster.ClusterModel;
import dev.ridgeline.fusion.cluster.CollectiveOperation;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.CommunicationCost;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of fusion advice. Keys are a contract with scripts: add to them, never rename. */
public final class FusionTables {
    /** A plan of one run. */
    public record Row(String run, FusionResult advice, NamedPlan plan) {
        @Nullable
        Long step(Function<StepPredictor.Step, Long> figure) {
            return Optional.ofNullable(plan.step()).map(figure).orElse(null);
        }
    }

    private FusionTables() {}

    /** One run's figures stand beside the rows. Those of every run are also listed under {@code runs}. */
    public static ResultTable<Row> of(Map<String, FusionResult> byRun) {
        List<TableColumn<Row>> columns = List.of(
                TableColumn.text("run", "run", Row::run),
                TableColumn.word("plan", "plan", row -> row.plan.name()),
                TableColumn.number("buckets", "buckets", row -> row.plan.ends().size()),
                TableColumn.time("finish_ns", "finish", row -> row.plan.finishNs()),
                TableColumn.time("tail_ns", "tail", row -> row.plan.tailNs()),
                TableColumn.time("gain_ns", "gain", row -> row.plan.gainNs()),
                listed(TableColumn.number("ends", "last_gradients", row -> row.plan.ends())),
                listed(TableColumn.bytes("bucket_bytes", null, row -> row.plan.bucketBytes())),
                TableColumn.text("verdict", null, row -> wordOf(row.advice)),
                TableColumn.time("step_ns", "predicted_step", row -> row.plan.stepNs()),
                TableColumn.time("step_low_ns", null, row -> row.step(StepPredictor.Step::lowNs)),
                TableColumn.time("step_high_ns", null, row -> row.step(StepPredictor.Step::highNs)));
        List<Map<String, @Nullable Object>> runs = new ArrayList<>();
        List<Row> rows = new ArrayList<>();
        List<Message> paragraphs = new ArrayList<>();
        byRun.forEach((run, advice) -> {
            runs.add(fields(run, advice));
            advice.rows().forEach(plan -> rows.add(new Row(run, advice, (NamedPlan) plan)));
            addParagraphs(run, advice, paragraphs);
        });
        Map<String, @Nullable Object> summary = new LinkedHashMap<>(runs.size() == 1 ? runs.get(0) : Map.of());
        summary.put("runs", runs);
        List<Message> settings = byRun.entrySet().stream()
                .flatMap(entry -> Stream.ofNullable(entry.getValue().setting())
                        .flatMap(text -> Stream.concat(
                                byRun.size() > 1 ? Stream.of(Message.verbatim("# " + entry.getKey())) : Stream.empty(),
                                text.lines())))
                .toList();
        return new ResultTable<>(
                columns,
                rows,
                byRun.values().stream()
                        .flatMap(advice -> advice.warnings().stream())
                        .distinct()
                        .toList(),
                summary,
                paragraphs,
                settings);
    }

    /** A run's advice, headed by how an earlier plan has fared in it. */
    public static ResultTable<Row> checked(String run, FusionResult advice, PlanCheck check) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("old_run", check.oldRun());
        fields.put("plan", check.plan().name());
        fields.put("ends", check.plan().ends());
        fields.put("applied", check.applied());
        fields.put("old_tail_ns", check.plan().measuredTailNs());
        fields.put("predicted_tail_ns", check.plan().tailNs());
        fields.put("achieved_tail_ns", check.achievedTailNs());
        fields.put("predicted_gain_ns", check.plan().gainNs());
        fields.put("achieved_gain_ns", check.achievedGainNs());
        fields.put("old_step_ns", check.plan().measuredStepNs());
        fields.put("predicted_step_ns", check.plan().stepNs());
        fields.put("achieved_step_ns", check.achievedStepNs());
        return of(Map.of(run, advice)).with("check", fields).headedBy(check.text());
    }

    public static ResultTable<SavedPlan> saved(String run, List<SavedPlan> plans) {
        return ResultTable.of(
                List.of(
                        TableColumn.text("run", null, plan -> run),
                        TableColumn.text("plan", "plan", SavedPlan::name),
                        TableColumn.number(
                                "buckets", "buckets", plan -> plan.ends().size()),
                        TableColumn.time("finish_ns", "finish", SavedPlan::finishNs),
                        TableColumn.time("tail_ns", "tail", SavedPlan::tailNs),
                        TableColumn.time("gain_ns", "gain", SavedPlan::gainNs),
                        listed(TableColumn.number("ends", "last_gradients", SavedPlan::ends)),
                        listed(TableColumn.bytes("bucket_bytes", null, SavedPlan::bucketBytes)),
                        TableColumn.text("setting", null, SavedPlan::setting),
                        TableColumn.text("saved_at", "saved", SavedPlan::savedAt),
                        TableColumn.time("step_ns", "predicted_step", SavedPlan::stepNs)),
                plans);
    }

    /** The cluster model's time for one message. An empty one costs nothing. */
    public static ResultTable<CollectiveCost> estimate(
            CollectiveOperation operation, ClusterModel cluster, CollectiveCost cost, long bytes) {
        List<TableColumn<CollectiveCost>> columns = List.of(
                TableColumn.text(
                        "collective", "collective", row -> operation.name().toLowerCase(Locale.ROOT)),
                TableColumn.bytes("bytes", "size", row -> bytes),
                TableColumn.time("time_ns", "time", row -> bytes == 0 ? 0 : Math.round(row.of(bytes))),
                TableColumn.time("alpha_ns", "start_up", CollectiveCost::alphaNs),
                TableColumn.number("ns_per_byte", null, CollectiveCost::nsPerByte),
                TableColumn.text("cluster", "cluster", row -> cluster.describe()));
        return ResultTable.of(columns, List.of(cost))
                .withWarningsFirst(List.of(Note.of(WarningCode.COST_MODELLED, "advice.estimate")));
    }

    private static Map<String, @Nullable Object> fields(String run, FusionResult advice) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        CommunicationCost cost = advice.cost();
        fields.put("run", run);
        fields.put("verdict", wordOf(advice));
        fields.put("explanation", advice.explanation());
        fields.put("gain_ns", advice.gainNs());
        fields.put("measured_tail_ns", advice.measuredTailNs());
        fields.put("measured_step_ns", advice.measuredStepNs());
        fields.put("compute_slowdown", advice.computeSlowdown());
        fields.put("lower_bound_ns", advice.lowerBoundNs());
        fields.put("optimal", advice.isOptimal());
        fields.put(
                "cost",
                cost == null
                        ? null
                        : new TreeMap<>(Map.of(
                                "alpha_ns", cost.alphaNs(), "ns_per_byte", cost.nsPerByte(), "origin", cost.origin())));
        if (advice.setting() != null) {
            fields.put("setting", advice.setting());
        }
        return fields;
    }

    private static void addParagraphs(String run, FusionResult advice, List<Message> paragraphs) {
        paragraphs.add(
                advice.verdict() == null
                        ? Message.of("advice.plans_for", run)
                        : Message.of("advice.verdict_for", run, advice.verdict()));
        paragraphs.add(advice.text());
        CommunicationCost cost = advice.cost();
        Long boundNs = advice.lowerBoundNs();
        if (cost != null) {
            paragraphs.add(Message.sentences(
                    Message.of(
                            "advice.cost",
                            Message.word(cost.origin()),
                            Message.duration(cost.alphaNs()),
                            String.format(Locale.ROOT, "%.4g", cost.nsPerByte())),
                    boundNs == null ? null : Message.of("advice.lower_bound", Message.duration(boundNs))));
        }
    }

    private static @Nullable String wordOf(FusionResult advice) {
        Verdict verdict = advice.verdict();
        return verdict == null ? null : verdict.name().toLowerCase(Locale.ROOT);
    }
}
