package dev.ridgeline.ui.kernels;

import dev.ridgeline.analysis.backward.PhaseSpan.Phase;
import dev.ridgeline.analysis.kernels.KernelTotals;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SliceRef;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The kernel totals under the user's filter. Nothing is read until a view asks. */
public final class KernelsViewModel {
    /**
     * An empty text keeps all.
     *
     * @param rank a rank's key
     */
    public record Filter(KernelTotals.Grouping grouping, String role, String rank, String step, Set<Phase> phases) {
        public static final Filter ALL = new Filter(KernelTotals.Grouping.TYPE, "", "", "", Set.of());

        public Filter ofRole(String chosenRole, String chosenRank, String chosenStep) {
            return new Filter(grouping, chosenRole, chosenRank, chosenStep, phases);
        }
    }

    final RunSession session;
    final ObjectProperty<Optional<Report<KernelTotals.Total>>> totals = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<RunCoverage>> coverage = new SimpleObjectProperty<>(Optional.empty());
    public final ObjectProperty<Filter> filter = new SimpleObjectProperty<>(Filter.ALL);

    public KernelsViewModel(RunSession session) {
        this.session = session;
    }

    /** Shows the longest of them. */
    public void reveal(KernelTotals.Total total) {
        session.select(new SliceRef(total.longestCapture(), total.longestSlice()), RunSession.Move.ZOOM);
    }

    void start() {
        LatestQueryRunner asking = session.latestQueryRunner();
        session.background.run(() -> session.analysis().coverage(), found -> coverage.set(Optional.of(found)));
        filter.subscribe(now -> {
            Set<String> captures = session.ranks.stream()
                    .filter(rank -> rank.key().equals(now.rank))
                    .flatMap(rank -> rank.members().stream())
                    .map(StoredRun.Member::id)
                    .collect(Collectors.toSet());
            asking.submit(
                    progress -> KernelTotals.of(
                            session.analysis()
                                    .watchedBy(progress)
                                    .narrowed(captures, Set.of(), setOf(now.role), setOf(now.step)),
                            now.grouping,
                            now.phases),
                    found -> totals.set(Optional.of(found)));
        });
    }

    private static Set<String> setOf(String chosen) {
        return chosen.isEmpty() ? Set.of() : Set.of(chosen);
    }
}
