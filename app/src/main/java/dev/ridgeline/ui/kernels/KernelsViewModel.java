package dev.ridgeline.ui.kernels;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.kernels.KernelRows;
import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.analysis.kernels.ModuleTimes;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.io.Progress;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SliceRef;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The kernels under the user's filter, and those of the chosen row. Nothing is read until a view asks. */
public final class KernelsViewModel {
    /** A job with more ranks starts with its first, so that the view comes at once. */
    private static final int MOST_RANKS_AT_FIRST = 16;

    /**
     * An empty text keeps all.
     *
     * @param rank a rank's key
     */
    public record Filter(KernelRows rows, String role, String rank, String step, Set<PhaseSpan.Phase> phases) {
        public static final Filter ALL = new Filter(KernelRows.TYPE, "", "", "", Set.of());

        public Filter ofRole(String chosenRole, String chosenRank, String chosenStep) {
            return new Filter(rows, chosenRole, chosenRank, chosenStep, phases);
        }
    }

    /** What a filter gives. */
    sealed interface Result {}

    record Totals(Filter filter, KernelTotals.Measured measured) implements Result {}

    record Modules(Filter filter, Report<ModuleTimes> report) implements Result {}

    /** A row, with its kernels. */
    public record Chosen(String title, KernelTotals.Instances instances) {}

    final RunSession session;
    final ObjectProperty<Optional<Result>> result = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<Chosen>> chosen = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<RunCoverage>> coverage = new SimpleObjectProperty<>(Optional.empty());

    /** In TFLOPS, as the user states it. */
    final ObjectProperty<Optional<Double>> statedPeak = new SimpleObjectProperty<>(Optional.empty());

    public final ObjectProperty<Filter> filter;
    private final LatestQueryRunner asking;
    private final LatestQueryRunner choosing;

    public KernelsViewModel(RunSession session) {
        this.session = session;
        asking = session.latestQueryRunner();
        choosing = session.latestQueryRunner();
        filter = new SimpleObjectProperty<>(Filter.ALL.ofRole(
                "",
                session.ranks.size() > MOST_RANKS_AT_FIRST
                        ? session.ranks.get(0).key()
                        : "",
                ""));
    }

    /** Shows the longest of them. */
    public void reveal(KernelTotal total) {
        session.select(new SliceRef(total.longestCapture(), total.longestSlice()), RunSession.Move.ZOOM);
    }

    void start() {
        session.background.run(() -> session.analysis().coverage(), found -> coverage.set(Optional.of(found)));
        statedPeak.subscribe((before, now) -> load());
        filter.subscribe(now -> load());
    }

    void choose(Totals shown, KernelTotal row) {
        choosing.submit(
                progress -> new Chosen(
                        row.label.text(),
                        KernelTotals.instancesOf(
                                narrowed(shown.filter, progress),
                                shown.filter.rows.grouping(),
                                shown.filter.phases,
                                row.label)),
                found -> chosen.set(Optional.of(found)));
    }

    /** @param then hears of its kernels */
    void choose(Modules shown, ModuleTimes row, Consumer<Chosen> then) {
        choosing.submit(
                progress -> new Chosen(
                        FlameGraph.titleOf(row),
                        ModuleTimes.instancesOf(narrowed(shown.filter, progress), shown.filter.phases, row.name)),
                found -> {
                    chosen.set(Optional.of(found));
                    then.accept(found);
                });
    }

    private void load() {
        Filter now = filter.get();
        Double peak = statedPeak.get().orElse(null);
        asking.<Result>submit(
                progress -> now.rows == KernelRows.MODULE
                        ? new Modules(now, ModuleTimes.of(narrowed(now, progress), now.phases))
                        : new Totals(
                                now,
                                KernelTotals.measured(narrowed(now, progress), now.rows.grouping(), now.phases, peak)),
                found -> {
                    choosing.cancel();
                    chosen.set(Optional.empty());
                    result.set(Optional.of(found));
                });
    }

    private RunAnalysis narrowed(Filter now, Progress progress) {
        Set<String> captures = session.ranks.stream()
                .filter(rank -> rank.key().equals(now.rank))
                .flatMap(rank -> rank.members().stream())
                .map(StoredRun.Member::id)
                .collect(Collectors.toSet());
        return session.analysis().watchedBy(progress).narrowed(captures, Set.of(), setOf(now.role), setOf(now.step));
    }

    private static Set<String> setOf(String chosen) {
        return chosen.isEmpty() ? Set.of() : Set.of(chosen);
    }
}
