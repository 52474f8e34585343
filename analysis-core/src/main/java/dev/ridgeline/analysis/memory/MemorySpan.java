package dev.ridgeline.analysis.memory;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.analysis.scan.MarkCursor;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Marks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A step or a role's call, on the capture's own clock.
 *
 * @param isOnHost false where only the device's tasks say when it was, which is later than its allocations
 */
public record MemorySpan(@Nullable String step, @Nullable String role, TimeSpan span, boolean isOnHost) {
    /** The host's markers, and else what the step table has. A capture without steps is one. */
    static List<MemorySpan> stepsOf(
            StoredCapture capture,
            @Nullable String role,
            TimeSpan whole,
            boolean byRole,
            List<StepRow<StepSummary>> table) {
        List<MemorySpan> steps = byRole ? new ArrayList<>() : markersIn(capture, role);
        if (!steps.isEmpty()) {
            return steps;
        }
        List<StepRow<StepSummary>> timed = table.stream()
                .filter(row -> row.figures().marker() != null || row.figures().onDevice() != null)
                .toList();
        if (timed.stream().allMatch(row -> row.figures().marker() == null)
                && timed.size() < 2
                && (table.isEmpty() || table.get(0).figures().id().ordinal() == 0)) {
            return List.of(new MemorySpan(table.isEmpty() ? null : table.get(0).step(), role, whole, true));
        }
        return timed.stream()
                .map(row -> {
                    TimeSpan marker = row.figures().marker();
                    return new MemorySpan(
                            row.step(),
                            row.role(),
                            marker != null
                                    ? marker
                                    : requireNonNull(row.figures().onDevice()),
                            marker != null);
                })
                .toList();
    }

    /** The last of those that hold the time, and so the innermost. */
    static Optional<MemorySpan> at(List<MemorySpan> spans, long timeNs) {
        return spans.stream().filter(each -> each.span.contains(timeNs)).reduce((outer, inner) -> inner);
    }

    private static List<MemorySpan> markersIn(StoredCapture capture, @Nullable String role) {
        List<MemorySpan> steps = new ArrayList<>();
        try (ArrowTable<Marks> marks = capture.open(CaptureTable.MARKS, AccessMode.STREAMED);
                StringTable strings = capture.strings(AccessMode.STREAMED)) {
            for (MarkCursor mark = new MarkCursor(marks); mark.next(); ) {
                if (mark.meaning() == SliceMeaning.STEP) {
                    steps.add(new MemorySpan(strings.get(mark.getInt(Marks.LABEL)), role, mark.span(), true));
                }
            }
        }
        return steps;
    }
}
