package dev.ridgeline.analysis.ops;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.compare.SlowdownThreshold;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.UserException;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpResultFile;
import dev.ridgeline.model.ops.OpStatus;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A result file, as far as it is asked about.
 *
 * @param compared whether there is a baseline; the rows then come worst first
 * @param joined whether there is a model's profile
 */
public record OpReport(OpResultFile file, List<OpRow> rows, List<Warning> warnings, boolean compared, boolean joined) {
    /** What cases can be counted by. */
    public enum Grouping {
        STATUS,
        OPERATOR,
        CHIP,
        MODE,
        CAUSE,
        WORD
    }

    /** The cases of one status, operator, chip, mode, cause of failure or failing word. */
    public record Group(Object name, List<CaseResults> cases) {
        public long count(OpStatus status) {
            long count = 0;
            for (CaseResults each : cases) {
                count += each.status() == status ? 1 : 0;
            }
            return count;
        }
    }

    /** @throws RidgelineException if one of the two files has no case names to join by */
    public static OpReport of(
            OpResultFile file,
            @Nullable OpResultFile baseline,
            SlowdownThreshold threshold,
            @Nullable ModelKernels model) {
        List<Warning> warnings = new ArrayList<>(file.warnings());
        List<OpResult> current = file.latest();
        LongSet latest = new LongOpenHashSet();
        boolean hasRepeats = current.size() < file.results().size();
        if (hasRepeats) {
            current.forEach(result -> latest.add(result.of().line()));
        }
        Map<List<String>, OpResult> earlier = new LinkedHashMap<>();
        if (baseline != null) {
            Stream.of(file, baseline).forEach(OpReport::requireNames);
            baseline.latest().forEach(result -> earlier.put(keyOf(result), result));
            warnings.addAll(baseline.warnings());
        }
        List<OpRow> rows = new ArrayList<>();
        for (OpResult result : baseline == null ? file.results() : current) {
            rows.add(new OpRow(
                    result,
                    hasRepeats && !latest.contains(result.of().line()),
                    baseline == null ? null : OpChange.between(earlier.remove(keyOf(result)), result, threshold),
                    model == null || result.status() == OpStatus.NOT_RUN ? null : model.find(result)));
        }
        if (baseline != null) {
            earlier.values()
                    .forEach(gone -> rows.add(
                            new OpRow(gone, false, new OpChange(OpChange.Kind.REMOVED, gone, List.of()), null)));
            rows.removeIf(OpRow::isSwitchedOff);
            rows.sort(comparing((OpRow row) -> requireNonNull(row.change()).kind())
                    .thenComparing(row -> -Math.abs(
                            requireNonNullElse(SlowdownThreshold.changeOf(row.baselineNs(), row.timeNs()), 0.0))));
            warnIfUnlike(rows, warnings);
        }
        if (model != null) {
            warnings.addAll(model.warnings);
        }
        if (model != null && rows.stream().allMatch(row -> row.inModel() == null)) {
            warnings.add(Note.of(WarningCode.NO_MATCH, "ops.no_match", model.run));
        }
        return new OpReport(file, rows, warnings, baseline != null, model != null);
    }

    public OpReport filtered(OpFilter filter) {
        return filter.equals(OpFilter.ALL)
                ? this
                : new OpReport(
                        file,
                        rows.stream()
                                .filter(row -> filter.matches(row.subject()))
                                .toList(),
                        warnings,
                        compared,
                        joined);
    }

    /** For people: without the modes that are switched off. */
    public OpReport failuresFirst() {
        return compared
                ? this
                : new OpReport(
                        file,
                        rows.stream()
                                .filter(row -> !row.isSwitchedOff())
                                .sorted(comparing(row -> row.subject().status() != OpStatus.FAILED))
                                .toList(),
                        warnings,
                        false,
                        joined);
    }

    /** In the order of the file, each from its last row. */
    public List<CaseResults> cases() {
        List<String> order = file.modes();
        List<OpResult> results = new ArrayList<>(rows.size());
        for (OpRow row : rows) {
            if (!row.superseded() && row.now() != null) {
                results.add(row.subject());
            }
        }
        results.sort((left, right) -> left.of().line() != right.of().line()
                ? Long.compare(left.of().line(), right.of().line())
                : order.indexOf(left.mode()) - order.indexOf(right.mode()));
        List<CaseResults> cases = new ArrayList<>();
        for (int first = 0, end = 0; first < results.size(); first = end) {
            while (end < results.size()
                    && results.get(end).of().line() == results.get(first).of().line()) {
                end++;
            }
            cases.add(new CaseResults(results.get(first).of(), List.copyOf(results.subList(first, end))));
        }
        return cases;
    }

    /** The largest first. */
    public List<Group> groups(Grouping grouping) {
        return groups(grouping, cases());
    }

    /** For a caller that has the cases already. */
    public static List<Group> groups(Grouping grouping, List<CaseResults> cases) {
        Map<Object, List<CaseResults>> groups = new HashMap<>();
        BiConsumer<Object, CaseResults> add = (name, each) ->
                groups.computeIfAbsent(name, unseen -> new ArrayList<>()).add(each);
        for (CaseResults each : cases) {
            switch (grouping) {
                case STATUS -> add.accept(each.status(), each);
                case OPERATOR -> add.accept(each.of().operator(), each);
                case CHIP -> add.accept(each.of().chip(), each);
                default ->
                    Lists.groupBy(each.modes(), result -> Optional.ofNullable(nameOf(result, grouping)))
                            .forEach((name, modes) ->
                                    name.ifPresent(known -> add.accept(known, new CaseResults(each.of(), modes))));
            }
        }
        return groups.entrySet().stream()
                .map(group -> new Group(group.getKey(), group.getValue()))
                .sorted(Comparator.comparingInt((Group group) -> -group.cases.size())
                        .thenComparing(group -> group.name.toString()))
                .toList();
    }

    private static @Nullable Object nameOf(OpResult result, Grouping grouping) {
        return switch (grouping) {
            case MODE -> result.mode();
            case CAUSE -> result.cause();
            default ->
                result.outcome().isFailure()
                        ? result.word().replaceFirst("(?s):.*", "").replaceFirst("(?s).*,", "")
                        : null;
        };
    }

    /** The names to run again. */
    public List<String> failedCases() {
        return rows.stream().noneMatch(row -> row.subject().status() == OpStatus.FAILED)
                ? List.of()
                : cases().stream()
                        .filter(each -> each.status() == OpStatus.FAILED)
                        .map(each -> each.of().name())
                        .filter(name -> !name.isEmpty())
                        .toList();
    }

    public long count(OpChange.Kind kind) {
        return rows.stream().filter(row -> row.is(kind)).count();
    }

    public boolean hasRegression() {
        return rows.stream()
                .anyMatch(row -> row.change() != null && row.change().kind().isRegression());
    }

    public boolean isPartial() {
        return !Note.select(warnings, WarningCode.PARTIAL, WarningCode.ROW_SKIPPED)
                .isEmpty();
    }

    public boolean sharesNoCase() {
        return compared && count(OpChange.Kind.ADDED) + count(OpChange.Kind.REMOVED) == rows.size();
    }

    private static List<String> keyOf(OpResult result) {
        return List.of(result.of().title(), result.mode());
    }

    /** @throws RidgelineException if the file has no case names */
    public static void requireNames(OpResultFile file) {
        if (file.results().stream().allMatch(result -> result.of().name().isEmpty())) {
            throw new UserException("ops.no_names", file.path());
        }
    }

    private static void warnIfUnlike(List<OpRow> rows, List<Warning> warnings) {
        List<String> unlike = rows.stream()
                .filter(row -> row.change() != null
                        && row.change().before() != null
                        && OpChange.isUnlike(row.change().before(), row.subject()))
                .map(row -> row.subject().of().title())
                .distinct()
                .toList();
        if (!unlike.isEmpty()) {
            warnings.add(Note.of(
                    WarningCode.UNLIKE_CASES, "ops.unlike", Message.count(unlike.size(), "case"), unlike.get(0)));
        }
    }
}
