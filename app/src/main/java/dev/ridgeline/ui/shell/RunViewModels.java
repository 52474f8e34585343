package dev.ridgeline.ui.shell;

import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.UserData;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.details.TotalsViewModel;
import dev.ridgeline.ui.kernels.KernelsViewModel;
import dev.ridgeline.ui.markers.MarkersViewModel;
import dev.ridgeline.ui.overview.RunOverview;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.search.SearchViewModel;
import dev.ridgeline.ui.timeline.TimelineViewModel;
import dev.ridgeline.ui.tracks.RenderedFrame;
import dev.ridgeline.ui.whatif.WhatIfViewModel;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The view models of the run that is open. They are made together and dropped together. */
public final class RunViewModels {
    public final RunSession session;
    public final SearchViewModel search;
    public final TimelineViewModel timeline;
    public final TotalsViewModel totals;
    public final MarkersViewModel markers;
    final KernelsViewModel kernels;
    /** The replay is built only when it is asked for. */
    final Supplier<WhatIfViewModel> whatIf;

    final ObjectProperty<Optional<RunOverview>> summary = new SimpleObjectProperty<>(Optional.empty());

    public RunViewModels(StoredRun run, UserData userData, BackgroundExecutor background) {
        session = new RunSession(run, userData, background);
        search = new SearchViewModel(session);
        timeline = new TimelineViewModel(session, search.matches());
        totals = new TotalsViewModel(session);
        markers = new MarkersViewModel(session);
        kernels = new KernelsViewModel(session);
        whatIf = new Lazy<>(() -> new WhatIfViewModel(session));
    }

    /** Starts on all that is not the timeline. A preview goes without, since figures of a part of a recording would be wrong. */
    public RunViewModels analysed() {
        session.startAdvising();
        session.background.run(
                () -> RunOverview.of(session.analysis(), session.userData), found -> summary.set(Optional.of(found)));
        return this;
    }

    /** Runs the action at every frame that has lanes of slices. */
    public void whenLanesShow(Runnable action) {
        timeline.frame()
                .subscribe(frame -> frame.filter(RenderedFrame::hasSlices).ifPresent(drawn -> action.run()));
    }

    /** Keeps the zoom of an earlier opening of the same run, whose origin may have been another. */
    void takeOver(RunViewModels before) {
        TimeSpan shown = before.timeline.camera.span();
        if (shown.durationNs() < before.session.run.durationNs()) {
            timeline.camera.show(shown.shifted(before.session.run.originNs() - session.run.originNs()));
        }
    }
}
