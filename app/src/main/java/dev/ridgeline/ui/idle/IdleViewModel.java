package dev.ridgeline.ui.idle;

import dev.ridgeline.analysis.idle.IdleAnalysis;
import dev.ridgeline.analysis.idle.IdleStretch;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.run.RankRow;
import dev.ridgeline.ui.run.RunSession;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The idle time of the chosen rank, or of all. */
final class IdleViewModel {
    private static final int LISTED_STRETCHES = 200;

    /** Every task is read, so a larger run starts with one rank. */
    private static final int MOST_RANKS_AT_FIRST = 16;

    record Loaded(IdleAnalysis byCause, IdleAnalysis byName, Message remedy) {}

    final ObjectProperty<Optional<RankRow>> rank;
    final ObjectProperty<Optional<Loaded>> loaded = new SimpleObjectProperty<>(Optional.empty());
    private final RunSession session;

    IdleViewModel(RunSession session) {
        this.session = session;
        rank = new SimpleObjectProperty<>(
                session.ranks.stream().findFirst().filter(first -> session.ranks.size() > MOST_RANKS_AT_FIRST));
        LatestQueryRunner asking = session.latestQueryRunner();
        rank.subscribe(now -> {
            Set<String> captures = now.stream()
                    .flatMap(row -> row.members().stream())
                    .map(StoredRun.Member::id)
                    .collect(Collectors.toSet());
            loaded.set(Optional.empty());
            asking.submit(
                    progress -> load(
                            session.analysis().watchedBy(progress).narrowed(captures, Set.of(), Set.of(), Set.of())),
                    found -> loaded.set(Optional.of(found)));
        });
    }

    void reveal(IdleStretch stretch) {
        session.reveal(new Finding.TimelineLocation(
                stretch.member(),
                stretch.step(),
                stretch.span().shifted(stretch.member().clockOffsetNs() - session.run.originNs()),
                null));
    }

    private static Loaded load(RunAnalysis run) {
        IdleAnalysis byCause = IdleAnalysis.of(run, LISTED_STRETCHES);
        return new Loaded(
                byCause,
                IdleAnalysis.byName(run),
                run.run
                        .wording()
                        .apply(byCause.totals().stream()
                                .findFirst()
                                .map(total -> total.cause.remedy())
                                .orElse(Message.EMPTY)));
    }
}
