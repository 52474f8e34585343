package dev.ridgeline.ui.memory;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.memory.CaptureMemory;
import dev.ridgeline.analysis.memory.LiveBlocks;
import dev.ridgeline.analysis.memory.MemoryAnalysis;
import dev.ridgeline.analysis.memory.MemoryMoment;
import dev.ridgeline.analysis.memory.MemoryStack;
import dev.ridgeline.analysis.memory.Recomputation;
import dev.ridgeline.analysis.memory.SpanMemory;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.run.RunSession;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** One capture's memory, the stretch of it that is shown and the moment that is chosen, beside the peaks of all captures. */
final class MemoryViewModel {
    private static final int LISTED_BLOCKS = 500;
    private static final long SHORTEST_SPAN_NS = 10_000;

    /** The chosen capture. Its tables are read by one query at a time. */
    record Open(
            MemoryAnalysis analysis, CaptureMemory memory, List<PhaseSpan> passes, Report<StepRow<SpanMemory>> steps) {}

    /** @param view on the capture's own clock */
    record Picture(Open open, Viewport view, MemoryStack stack) {}

    /** Who holds the memory at the chosen moment. */
    record Moment(
            StepRow<MemoryMoment> row,
            MemoryAnalysis.AtMoments<LiveBlocks.Holder> operators,
            MemoryAnalysis.AtMoments<LiveBlocks.Holder> modules,
            MemoryAnalysis.AtMoments<LiveBlocks.Block> blocks,
            Report<StepRow<MemoryAnalysis.Component>> components) {}

    final ObjectProperty<Optional<Report<StepRow<MemoryMoment>>>> peaks = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<Open>> open = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<Picture>> picture = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<Moment>> moment = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<MemoryAnalysis.AtMoments<Recomputation.Candidate>>> recomputation =
            new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<MemoryStack.Grouping> grouping = new SimpleObjectProperty<>(MemoryStack.Grouping.OPERATOR);
    final IntegerProperty columns = new SimpleIntegerProperty();

    private final RunSession session;
    private final LatestQueryRunner opening;
    private final LatestQueryRunner drawing;
    private final LatestQueryRunner asking;
    private final LatestQueryRunner estimating;
    private TimeSpan shown = new TimeSpan(0, 1);

    MemoryViewModel(RunSession session) {
        this.session = session;
        opening = session.latestQueryRunner();
        drawing = session.latestQueryRunner();
        asking = session.latestQueryRunner();
        estimating = session.latestQueryRunner();
        grouping.subscribe((before, now) -> draw());
        columns.subscribe((before, now) -> draw());
        opening.submit(progress -> new MemoryAnalysis(session.analysis().watchedBy(progress)).moments(null), found -> {
            peaks.set(Optional.of(found));
            found.rows().stream()
                    .max(Comparator.comparingLong(
                            row -> requireNonNullElse(row.figures().allocatedBytes(), 0L)))
                    .ifPresent(this::chooseCapture);
        });
    }

    void chooseCapture(StepRow<?> row) {
        if (open.get()
                .filter(now -> now.memory.member.id().equals(row.capture()))
                .isPresent()) {
            opening.cancel();
            return;
        }
        opening.submit(
                progress -> {
                    MemoryAnalysis own = new MemoryAnalysis(
                            session.analysis().narrowed(Set.of(row.capture()), Set.of(), Set.of(), Set.of()));
                    CaptureMemory memory = own.open(session.member(row.capture()), AccessMode.MAPPED);
                    return new Open(own, memory, memory.phases().passes, own.bySteps());
                },
                found -> {
                    open.set(Optional.of(found));
                    recomputation.set(Optional.empty());
                    showAll();
                    choose(null);
                    estimating.submit(
                            progress -> found.analysis.recomputation(),
                            estimate -> recomputation.set(Optional.of(estimate)));
                });
    }

    /** @param timeNs on the capture's own clock; null for the peak */
    void choose(@Nullable Long timeNs) {
        open.get()
                .ifPresent(now -> asking.submit(
                        progress -> momentOf(now, timeNs), found -> found.ifPresent(known -> moment.set(found))));
    }

    void showAll() {
        open.get().ifPresent(now -> show(now.memory.whole));
    }

    /** The time stays where it is on the screen. */
    void zoom(long aboutNs, double factor) {
        long lengthNs = Math.max(SHORTEST_SPAN_NS, Math.round((double) shown.durationNs() * factor));
        long startNs = aboutNs
                - Math.round((double) (aboutNs - shown.startNs()) * (double) lengthNs / (double) shown.durationNs());
        show(new TimeSpan(startNs, startNs + lengthNs));
    }

    /** About the chosen moment. */
    void zoom(double factor) {
        zoom(
                moment.get()
                        .map(now -> now.row.figures().timeNs())
                        .filter(shown::contains)
                        .orElse(shown.startNs() + shown.durationNs() / 2),
                factor);
    }

    /** It is moved or cut to lie within the capture. */
    void show(TimeSpan span) {
        open.get().map(now -> now.memory.whole).ifPresent(whole -> {
            long lengthNs = Math.max(1, Math.min(span.durationNs(), whole.durationNs()));
            long startNs = Math.max(whole.startNs(), Math.min(span.startNs(), whole.endNs() - lengthNs));
            shown = new TimeSpan(startNs, startNs + lengthNs);
            draw();
        });
    }

    /** Goes to the op that made the block, and else to the moment of its allocation. */
    void reveal(StepRow<?> row, LiveBlocks.Block block) {
        session.reveal(new Finding.TimelineLocation(
                session.member(row.capture()), row.step(), around(block.allocatedNs()), block.op()));
    }

    /** @param timeNs on the capture's own clock */
    void reveal(long timeNs) {
        open.get()
                .map(Open::memory)
                .ifPresent(memory -> session.reveal(
                        new Finding.TimelineLocation(memory.member, null, around(timeNs + memory.shiftNs), null)));
    }

    TimeSpan around(long positionNs) {
        long halfNs = Math.max(1, shown.durationNs() / 200);
        return new TimeSpan(positionNs - halfNs, positionNs + halfNs);
    }

    private void draw() {
        if (columns.get() > 0) {
            Viewport view = new Viewport(shown.startNs(), shown.durationNs(), columns.get());
            MemoryStack.Grouping by = grouping.get();
            open.get()
                    .ifPresent(now -> drawing.submit(
                            progress -> {
                                synchronized (now.memory) {
                                    return new Picture(now, view, MemoryStack.of(now.memory, view, by));
                                }
                            },
                            found -> picture.set(Optional.of(found))));
        }
    }

    private static Optional<Moment> momentOf(Open now, @Nullable Long timeNs) {
        synchronized (now.memory) {
            return now.analysis
                    .momentOf(now.memory, timeNs == null ? null : Long.valueOf(timeNs + now.memory.shiftNs))
                    .map(row -> {
                        LiveBlocks alive =
                                new LiveBlocks(now.memory, row.figures().timeNs(), now.memory.whole);
                        return new Moment(
                                row,
                                MemoryAnalysis.rowsAt(row, alive.byOperator()),
                                MemoryAnalysis.rowsAt(row, now.memory.hasModules() ? alive.byModule() : List.of()),
                                MemoryAnalysis.rowsAt(row, alive.largest(LISTED_BLOCKS)),
                                MemoryAnalysis.rowsAt(row, now.analysis.componentsOf(now.memory, row.figures()))
                                        .report());
                    });
        }
    }
}
