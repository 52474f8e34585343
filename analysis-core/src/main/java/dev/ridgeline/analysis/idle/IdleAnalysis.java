package dev.ridgeline.analysis.idle;

import dev.ridgeline.analysis.capture.CaptureAnalysis;
import dev.ridgeline.analysis.capture.MissingDataWarnings;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.analysis.scan.MarkCursor;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run's idle time.
 *
 * @param longest the longest first, as are the totals
 * @param stretches how many there are in all
 */
public record IdleAnalysis(List<Row> longest, List<IdleTotal> totals, long stretches, List<Warning> warnings) {
    /** Unexplained idle time below this share is not worth a warning. */
    private static final double NOTABLE_SHARE = 0.1;

    /**
     * @param startNs from the run's origin
     * @param name the host op or frame to blame
     */
    public record Row(
            String run,
            IdleStretch stretch,
            long startNs,
            @Nullable String name) {}

    /** Keeps only so many stretches, and adds all of them up by cause. */
    public static IdleAnalysis of(RunAnalysis run, int kept) {
        return scan(run, kept, false);
    }

    /** Adds the stretches up by cause and name. */
    public static IdleAnalysis byName(RunAnalysis run) {
        return scan(run, 0, true);
    }

    public long totalNs() {
        return totals.stream().mapToLong(IdleTotal::totalNs).sum();
    }

    private static IdleAnalysis scan(RunAnalysis run, int kept, boolean byName) {
        Comparator<IdleStretch> byLength = Comparator.comparingLong(
                        (IdleStretch stretch) -> stretch.span().durationNs())
                .thenComparingLong(stretch -> -stretch.span().startNs());
        PriorityQueue<IdleStretch> longest = new PriorityQueue<>(byLength);
        Map<List<@Nullable Object>, IdleTotal> totals = new LinkedHashMap<>();
        List<Warning> warnings = new ArrayList<>(run.<Row>collect(
                        (member, capture) -> {
                            Supplier<HostWorkNames> names = new Lazy<>(() -> new HostWorkNames(capture));
                            return new RunAnalysis.CaptureRows<>(
                                    List.of(), forEachStretch(run, member, capture, stretch -> {
                                        String name = byName && stretch.cause().isOfHost()
                                                ? names.get().nameOf(stretch)
                                                : null;
                                        totals.computeIfAbsent(
                                                        Arrays.<@Nullable Object>asList(stretch.cause(), name),
                                                        unseen -> new IdleTotal(run.name(), stretch, name))
                                                .add(stretch);
                                        longest.add(stretch);
                                        if (longest.size() > kept) {
                                            longest.remove();
                                        }
                                    }));
                        },
                        run.members().isEmpty()
                                || (run.choosesSteps() && run.summaries().rows().isEmpty()))
                .warnings());
        long allNs = totals.values().stream().mapToLong(IdleTotal::totalNs).sum();
        totals.values().forEach(total -> total.share = (double) total.totalNs() / (double) allNs);
        totals.values().stream()
                .filter(total -> total.cause == IdleCause.UNKNOWN && total.share >= NOTABLE_SHARE)
                .forEach(unknown -> warnings.add(new Note(
                        WarningCode.IDLE_CAUSE_UNKNOWN,
                        run.run
                                .wording()
                                .apply(Message.of(
                                        "idle.unknown",
                                        run.name(),
                                        Message.percent(unknown.share),
                                        IdleCause.UNKNOWN.remedy())))));
        return new IdleAnalysis(
                named(run, longest)
                        .sorted(Comparator.comparing(Row::stretch, byLength.reversed()))
                        .toList(),
                totals.values().stream()
                        .sorted(Comparator.comparingLong(total -> -total.totalNs()))
                        .toList(),
                totals.values().stream().mapToLong(IdleTotal::count).sum(),
                warnings);
    }

    private static Stream<Row> named(RunAnalysis run, Collection<IdleStretch> stretches) {
        return Lists.groupBy(stretches, stretch -> stretch.member().id()).values().stream()
                .flatMap(own -> {
                    StoredRun.Member member = own.get(0).member();
                    Supplier<HostWorkNames> names = new Lazy<>(() -> new HostWorkNames(member.open()));
                    return own.stream()
                            .map(stretch -> new Row(
                                    run.name(),
                                    stretch,
                                    stretch.span().startNs() + run.shiftOf(member),
                                    stretch.cause().isOfHost() ? names.get().nameOf(stretch) : null));
                });
    }

    private static List<Note> forEachStretch(
            RunAnalysis run, StoredRun.Member member, StoredCapture capture, Consumer<IdleStretch> action) {
        try (ArrowTable<Marks> marks = capture.open(CaptureTable.MARKS, AccessMode.STREAMED)) {
            return CaptureAnalysis.of(
                            capture,
                            run.optionsFor(member),
                            new IdleScan(run, member, capture.manifest(), new MarkCursor(marks), action))
                    .notes()
                    .stream()
                    .filter(note -> !MissingDataWarnings.ABOUT_BACKWARD.contains(note.kind()))
                    .toList();
        }
    }
}
