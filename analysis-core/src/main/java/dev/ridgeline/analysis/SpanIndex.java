package dev.ridgeline.analysis;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.Meaning;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.arrow.Access;
import dev.ridgeline.store.arrow.Column;
import dev.ridgeline.store.arrow.Table;
import dev.ridgeline.store.tables.Links;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.store.tables.Tasks;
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
final class SpanIndex {
    /** Beyond so many, ranges that are no role are left out. */
    static final int MOST_RANGES = 100_000;

    /** By start; the folder's own span comes first. */
    final List<OpenSpan> spans = new ArrayList<>();

    /** How many ranges are no role, listed or not. */
    int otherRanges;

    private final @Nullable OpenSpan whole;
    private final Enclosing<OpenSpan> onHost;
    private final Enclosing<OpenSpan> onDevice;

    SpanIndex(
            StoredCapture capture,
            Table<Marks> marks,
            StringTable strings,
            Lens lens,
            Function<@Nullable TimeSpan, Tally> tallyOf) {
        Enclosing<OpenSpan> ranges = new Enclosing<>(read(marks, strings, lens, tallyOf), OpenSpan::host);
        Manifest.Source source = capture.manifest().source();
        String role = source.role();
        boolean folderAlone = role != null && ranges.items().stream().noneMatch(span -> span.role.equals(role));
        whole = folderAlone ? new OpenSpan(role, folderOf(source), tallyOf.apply(null)) : null;
        Stream.concat(Stream.ofNullable(whole), ranges.items().stream()).forEach(spans::add);
        for (int place = 0; place < ranges.items().size(); place++) {
            OpenSpan span = ranges.items().get(place);
            OpenSpan holder = ranges.holderOf(place, outer -> outer.isRole || outer.role.equals(span.role));
            span.parent = holder != null ? holder : whole;
        }
        if (!spans.isEmpty()) {
            distribute(capture, marks, ranges);
        }
        onHost = new Enclosing<>(
                ranges.items().stream().filter(span -> span.twin == null).toList(), OpenSpan::host);
        onDevice = new Enclosing<>(
                ranges.items().stream().filter(span -> span.twin != null).toList(), span -> requireNonNull(span.twin));
    }

    /** A task that is linked to nothing on the host has only its own start. */
    static long hostTimeOf(TaskCursor task) {
        long issueNs = task.get(Tasks.ISSUE_NS);
        long sentNs = issueNs != Unknown.VALUE ? issueNs : task.get(Tasks.LAUNCH_NS);
        return sentNs != Unknown.VALUE ? sentNs : task.startNs();
    }

    /** A range with a twin passed through the task queue, so only the twin says what it holds. */
    void forEachOf(TaskCursor task, Consumer<OpenSpan> action) {
        if (spans.isEmpty()) {
            return;
        }
        onHost.forEachAt(hostTimeOf(task), action);
        onDevice.forEachAt(task.startNs(), action);
        if (whole != null) {
            action.accept(whole);
        }
    }

    /** Makes the outermost such spans the steps, and returns whether there are any. */
    boolean chooseSteps(Predicate<OpenSpan> wanted) {
        for (OpenSpan span : spans) {
            span.isStep = wanted.test(span)
                    && Stream.iterate(span.parent, Objects::nonNull, outer -> requireNonNull(outer).parent)
                            .noneMatch(wanted);
        }
        return spans.stream().anyMatch(span -> span.isStep);
    }

    private List<OpenSpan> read(
            Table<Marks> marks, StringTable strings, Lens lens, Function<@Nullable TimeSpan, Tally> tallyOf) {
        MarkCursor mark = new MarkCursor(marks);
        Map<Integer, Optional<String>> roleOfName = new HashMap<>();
        List<OpenSpan> ranges = new ArrayList<>();
        while (mark.next()) {
            if (mark.kind() != SliceKind.RANGE
                    || mark.meaning() == Meaning.PROFILER_RANGE
                    || mark.span().durationNs() == 0) {
                continue;
            }
            String role = roleOfName
                    .computeIfAbsent(
                            mark.getInt(Marks.NAME),
                            name -> Optional.ofNullable(lens.roleMap().roleOf(strings.get(name)))
                                    .or(() -> Optional.of(strings.get(mark.getInt(Marks.LABEL)))
                                            .filter(label -> mark.meaning() == Meaning.ROLE)))
                    .orElse(null);
            otherRanges += role == null ? 1 : 0;
            if (role != null
                    || (lens.allRanges() && otherRanges <= MOST_RANGES)
                    || (!lens.roles().isEmpty() && lens.roles().contains(strings.get(mark.getInt(Marks.NAME))))) {
                OpenSpan span = new OpenSpan(role, strings.get(mark.getInt(Marks.NAME)), tallyOf.apply(mark.span()));
                span.slice = mark.getInt(Marks.SLICE);
                ranges.add(span);
            }
        }
        return ranges;
    }

    private void distribute(StoredCapture capture, Table<Marks> marks, Enclosing<OpenSpan> ranges) {
        Map<Integer, TimeSpan> twins = new HashMap<>();
        MarkCursor mark = new MarkCursor(marks);
        Consumer<OpenSpan> add = span -> {
            span.tally.step.add(mark);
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
            joinTwins(capture, ranges.items(), twins);
        }
    }

    private static void joinTwins(StoredCapture capture, List<OpenSpan> ranges, Map<Integer, TimeSpan> twins) {
        try (Table<Links> links = capture.links(Access.STREAMED)) {
            Column slices = links.column(Links.SLICE);
            Column others = links.column(Links.OTHER);
            for (OpenSpan span : ranges.stream()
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
