package dev.ridgeline.export;

import dev.ridgeline.advice.Advice;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.advice.PlanCheck;
import dev.ridgeline.advice.SavedPlan;
import dev.ridgeline.fusion.Cost;
import dev.ridgeline.fusion.cluster.Cluster;
import dev.ridgeline.fusion.cluster.Operation;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.CommunicationCost;
import dev.ridgeline.result.FusionPlan;
import dev.ridgeline.result.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of fusion advice. Keys are a contract with scripts: add to them, never rename. */
public final class FusionTables {
    /** A plan of one run. */
    public record Row(String run, Advice advice, FusionPlan plan) {
        @Nullable
        Long gainNs() {
            return advice.plan(NamedPlan.CURRENT)
                    .map(current -> current.finishNs() - plan.finishNs())
                    .orElse(null);
        }
    }

    private FusionTables() {}

    /** One run's figures stand beside the rows. Those of every run are also listed under {@code runs}. */
    public static ResultTable<Row> of(Map<String, Advice> byRun) {
        List<TableColumn<Row>> columns = List.of(
                TableColumn.text("run", "Run", Row::run),
                TableColumn.text("plan", "Plan", row -> row.plan.name()),
                TableColumn.number("buckets", "Buckets", row -> row.plan.ends().size()),
                TableColumn.time("finish_ns", "Finish", row -> row.plan.finishNs()),
                TableColumn.time("tail_ns", "Tail", row -> row.plan.tailNs()),
                TableColumn.time("gain_ns", "Gain", Row::gainNs),
                TableColumn.text("ends", "Last gradients", row -> row.plan.ends()),
                TableColumn.bytes("bucket_bytes", null, row -> row.plan.bucketBytes()),
                TableColumn.text("verdict", null, row -> wordOf(row.advice)));
        List<Map<String, @Nullable Object>> runs = new ArrayList<>();
        List<Row> rows = new ArrayList<>();
        List<String> paragraphs = new ArrayList<>();
        byRun.forEach((run, advice) -> {
            runs.add(fields(run, advice));
            advice.rows().forEach(plan -> rows.add(new Row(run, advice, plan)));
            addParagraphs(run, advice, paragraphs);
        });
        Map<String, @Nullable Object> summary = new LinkedHashMap<>(runs.size() == 1 ? runs.get(0) : Map.of());
        summary.put("runs", runs);
        List<String> settings = byRun.entrySet().stream()
                .flatMap(entry -> Stream.ofNullable(entry.getValue().setting())
                        .flatMap(text -> Stream.concat(
                                byRun.size() > 1 ? Stream.of("# " + entry.getKey()) : Stream.empty(), text.lines())))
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
    public static ResultTable<Row> checked(String run, Advice advice, PlanCheck check) {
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
        return of(Map.of(run, advice)).with("check", fields).headedBy(check.explanation());
    }

    public static ResultTable<SavedPlan> saved(String run, List<SavedPlan> plans) {
        return ResultTable.of(
                List.of(
                        TableColumn.text("run", null, plan -> run),
                        TableColumn.text("plan", "Plan", SavedPlan::name),
                        TableColumn.number(
                                "buckets", "Buckets", plan -> plan.ends().size()),
                        TableColumn.time("finish_ns", "Finish", SavedPlan::finishNs),
                        TableColumn.time("tail_ns", "Tail", SavedPlan::tailNs),
                        TableColumn.time("gain_ns", "Gain", SavedPlan::gainNs),
                        TableColumn.text("ends", "Last gradients", SavedPlan::ends),
                        TableColumn.bytes("bucket_bytes", null, SavedPlan::bucketBytes),
                        TableColumn.text("setting", null, SavedPlan::setting),
                        TableColumn.text("saved_at", "Saved", SavedPlan::savedAt)),
                plans);
    }

    /** The cluster model's time for one message. An empty one costs nothing. */
    public static ResultTable<Cost> estimate(Operation operation, Cluster cluster, Cost cost, long bytes) {
        List<TableColumn<Cost>> columns = List.of(
                TableColumn.text(
                        "collective", "Collective", row -> operation.name().toLowerCase(Locale.ROOT)),
                TableColumn.bytes("bytes", "Size", row -> bytes),
                TableColumn.time("time_ns", "Time", row -> bytes == 0 ? 0 : Math.round(row.of(bytes))),
                TableColumn.time("alpha_ns", "Start-up", Cost::alphaNs),
                TableColumn.number("ns_per_byte", null, Cost::nsPerByte),
                TableColumn.text("cluster", "Cluster", row -> cluster.describe()));
        return ResultTable.of(columns, List.of(cost))
                .withWarningsFirst(
                        List.of(new Note("cost_modelled", "This is a model's estimate, not a measurement.")));
    }

    private static Map<String, @Nullable Object> fields(String run, Advice advice) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        CommunicationCost cost = advice.cost();
        fields.put("run", run);
        fields.put("verdict", wordOf(advice));
        fields.put("explanation", advice.explanation());
        fields.put("gain_ns", advice.gainNs());
        fields.put("measured_tail_ns", advice.measuredTailNs());
        fields.put("lower_bound_ns", advice.lowerBoundNs());
        fields.put(
                "optimal",
                advice.problem() == null ? null : !advice.solved().lists().areSeveral());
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

    private static void addParagraphs(String run, Advice advice, List<String> paragraphs) {
        paragraphs.add(
                advice.verdict() == null ? "Plans for " + run : "Verdict for %s: %s".formatted(run, wordOf(advice)));
        paragraphs.add(advice.explanation());
        CommunicationCost cost = advice.cost();
        Long boundNs = advice.lowerBoundNs();
        if (cost != null) {
            paragraphs.add(String.format(
                    Locale.ROOT,
                    "Cost of a collective (%s): %s plus %.4g ns per byte.%s",
                    cost.origin(),
                    Units.duration(cost.alphaNs()),
                    cost.nsPerByte(),
                    boundNs == null ? "" : " No split can finish before " + Units.duration(boundNs) + "."));
        }
    }

    private static @Nullable String wordOf(Advice advice) {
        Verdict verdict = advice.verdict();
        return verdict == null ? null : verdict.name().toLowerCase(Locale.ROOT);
    }
}
