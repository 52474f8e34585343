package dev.ridgeline.analysis.capture;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.scan.EnclosingSpans;
import dev.ridgeline.analysis.scan.MarkCursor;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Links;
import dev.ridgeline.store.tables.Marks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A capture's role spans and ranges, and which of them a task belongs to: all in which any thread launched it. */
public final class RoleSpanIndex {
    /** Beyond so many, ranges that are no role are left out. */
    public static final int MOST_RANGES = 100_000;

    /** By start; the folder's own span comes first. */
    final List<RoleSpanBuilder> spans = new ArrayList<>();

    /** How many ranges are no role, listed or not. */
    int otherRanges;

    private final @Nullable RoleSpanBuilder whole;
    private final EnclosingSpans<RoleSpanBuilder> onHost;
    private final EnclosingSpans<RoleSpanBuilder> onDevice;

    RoleSpanIndex(
            StoredCapture capture,
            ArrowTable<Marks> marks,
            StringTable strings,
            AnalysisOptions options,
            Function<@Nullable TimeSpan, TaskTimeTotals> totalsOf) {
        EnclosingSpans<RoleSpanBuilder> ranges =
                new EnclosingSpans<>(read(marks, strings, options, totalsOf), RoleSpanBuilder::host);
        Manifest.Source source = capture.manifest().source();
        String role = source.role();
        boolean folderAlone = role != null && ranges.items.stream().noneMatch(span -> span.role.equals(role));
        whole = folderAlone ? new RoleSpanBuilder(role, folderOf(source), totalsOf.apply(null)) : null;
        Stream.concat(Stream.ofNullable(whole), ranges.items.stream()).forEach(spans::add);
        for (int place = 0; place < ranges.items.size(); place++) {
            RoleSpanBuilder span = ranges.items.get(place);
            RoleSpanBuilder holder = ranges.holderOf(place, outer -> outer.isRole || outer.role.equals(span.role));
            span.parent = holder != null ? holder : whole;
        }
        if (!spans.isEmpty()) {
            distribute(capture, marks, ranges);
        }
        onHost = new EnclosingSpans<>(
                ranges.items.stream().filter(span -> span.twin == null).toList(), RoleSpanBuilder::host);
        onDevice = new EnclosingSpans<>(
                ranges.items.stream().filter(span -> span.twin != null).toList(), span -> requireNonNull(span.twin));
    }

    /** A range with a twin passed through the task queue, so only the twin says what it holds. */
    void forEachOf(TaskCursor task, Consumer<RoleSpanBuilder> action) {
        if (spans.isEmpty()) {
            return;
        }
        onHost.forEachAt(task.hostTimeNs(), action);
        onDevice.forEachAt(task.startNs(), action);
        if (whole != null) {
            action.accept(whole);
        }
    }

    /** Makes the outermost such spans the steps, and returns whether there are any. */
    boolean chooseSteps(Predicate<RoleSpanBuilder> wanted) {
        for (RoleSpanBuilder span : spans) {
            span.isStep = wanted.test(span)
                    && Stream.iterate(span.parent, Objects::nonNull, outer -> requireNonNull(outer).parent)
                            .noneMatch(wanted);
        }
        return spans.stream().anyMatch(span -> span.isStep);
    }

    private List<RoleSpanBuilder> read(
            ArrowTable<Marks> marks,
            StringTable strings,
            AnalysisOptions options,
            Function<@Nullable TimeSpan, TaskTimeTotals> totalsOf) {
        MarkCursor mark = new MarkCursor(marks);
        Map<Integer, Optional<String>> roleOfName = new HashMap<>();
        List<RoleSpanBuilder> ranges = new ArrayList<>();
        while (mark.next()) {
            if (mark.kind() != SliceKind.RANGE
                    || mark.meaning() == SliceMeaning.PROFILER_RANGE
                    || mark.span().durationNs() == 0) {
                continue;
            }
            String role = roleOfName
                    .computeIfAbsent(
                            mark.getInt(Marks.NAME),
                            name -> Optional.ofNullable(options.roleMap().roleOf(strings.get(name)))
                                    .or(() -> Optional.of(strings.get(mark.getInt(Marks.LABEL)))
                                            .filter(label -> mark.meaning() == SliceMeaning.ROLE)))
                    .orElse(null);
            otherRanges += role == null ? 1 : 0;
            if (role != null
                    || (options.allRanges() && otherRanges <= MOST_RANGES)
                    || (!options.roles().isEmpty() && options.roles().contains(strings.get(mark.getInt(Marks.NAME))))) {
                RoleSpanBuilder span =
                        new RoleSpanBuilder(role, strings.get(mark.getInt(Marks.NAME)), totalsOf.apply(mark.span()));
                span.slice = mark.getInt(Marks.SLICE);
                ranges.add(span);
            }
        }
        return ranges;
    }

    private void distribute(StoredCapture capture, ArrowTable<Marks> marks, EnclosingSpans<RoleSpanBuilder> ranges) {
        Map<Integer, TimeSpan> twins = new HashMap<>();
        MarkCursor mark = new MarkCursor(marks);
        Consumer<RoleSpanBuilder> add = span -> {
            span.totals.step.add(mark);
            if (span.isRole) {
                span.microBatches.addMark(mark.meaning(), mark.span());
            }
        };
        while (mark.next()) {
            if (mark.kind() == SliceKind.DEVICE_RANGE) {
                twins.put(mark.getInt(Marks.SLICE), mark.span());
            } else {
                ranges.forEachAt(mark.get(Marks.START_NS), add);
                Optional.ofNullable(whole).ifPresent(add);
            }
        }
        if (!twins.isEmpty()) {
            joinTwins(capture, ranges.items, twins);
        }
    }

    private static void joinTwins(StoredCapture capture, List<RoleSpanBuilder> ranges, Map<Integer, TimeSpan> twins) {
        try (ArrowTable<Links> links = capture.open(CaptureTable.LINKS, AccessMode.STREAMED)) {
            ArrowColumn slices = links.column(Links.SLICE);
            ArrowColumn others = links.column(Links.OTHER);
            for (RoleSpanBuilder span : ranges.stream()
                    .sorted(Comparator.comparing(each -> requireNonNull(each.slice)))
                    .toList()) {
                int slice = requireNonNull(span.slice);
                for (int row = slices.firstAtLeast(slice, 0, links.rows());
                        row < links.rows() && slices.getInt(row) == slice;
                        row++) {
                    span.twin = twins.getOrDefault(others.getInt(row), span.twin);
                }
            }
        }
    }

    private static String folderOf(Manifest.Source source) {
        String[] names = source.path().split("[/\\\\]", -1);
        return names.length < 2 ? requireNonNull(source.role()) : names[names.length - 2];
    }
}
