package dev.ridgeline.analysis.ops;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.compare.SlowdownThreshold;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.UserException;
import dev.ridgeline.model.ops.OpCase;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpResultFile;
import dev.ridgeline.model.ops.OpStatus;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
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
            return cases.stream().filter(each -> each.status() == status).count();
        }
    }

    /** @throws RidgelineException if one of the two files has no case names to join by */
    public static OpReport of(
            OpResultFile file,
            @Nullable OpResultFile baseline,
            SlowdownThreshold threshold,
            @Nullable ModelKernels model) {
        List<Warning> warnings = new ArrayList<>(file.warnings());
        Set<OpCase> latest = Collections.newSetFromMap(new IdentityHashMap<>());
        file.latest().forEach(result -> latest.add(result.of()));
        Map<List<String>, OpResult> earlier = new LinkedHashMap<>();
        if (baseline != null) {
            Stream.of(file, baseline).forEach(OpReport::requireNames);
            baseline.latest().forEach(result -> earlier.put(keyOf(result), result));
            warnings.addAll(baseline.warnings());
        }
        List<OpRow> rows = new ArrayList<>();
        for (OpResult result : baseline == null ? file.results() : file.latest()) {
            rows.add(new OpRow(
                    result,
                    !latest.contains(result.of()),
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
        return new OpReport(
                file, rows.stream().filter(row -> filter.matches(row.subject())).toList(), warnings, compared, joined);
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
        return casesOf(current());
    }

    /** The largest first. */
    public List<Group> groups(Grouping grouping) {
        Map<Object, List<OpResult>> groups = new TreeMap<>(comparing(Object::toString));
        for (CaseResults each : cases()) {
            for (OpResult result : each.modes()) {
                Object name = switch (grouping) {
                    case STATUS -> each.status();
                    case OPERATOR -> each.of().operator();
                    case CHIP -> each.of().chip();
                    case MODE -> result.mode();
                    case CAUSE -> result.cause();
                    case WORD ->
                        result.outcome().isFailure()
                                ? result.word().replaceFirst("(?s):.*", "").replaceFirst("(?s).*,", "")
                                : null;
                };
                if (name != null) {
                    groups.computeIfAbsent(name, unseen -> new ArrayList<>()).add(result);
                }
            }
        }
        return groups.entrySet().stream()
                .map(group -> new Group(group.getKey(), casesOf(group.getValue().stream())))
                .sorted(Comparator.comparingInt(group -> -group.cases.size()))
                .toList();
    }

    /** The names to run again. */
    public List<String> failedCases() {
        return cases().stream()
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

    private Stream<OpResult> current() {
        return rows.stream()
                .filter(row -> !row.superseded() && row.now() != null)
                .map(OpRow::subject);
    }

    private List<CaseResults> casesOf(Stream<OpResult> results) {
        List<String> order = file.modes();
        return results
                .sorted(Comparator.comparingInt(result -> order.indexOf(result.mode())))
                .collect(Collectors.groupingBy(result -> result.of().line(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(modes -> new CaseResults(modes.get(0).of(), modes))
                .toList();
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
