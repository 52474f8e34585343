package dev.ridgeline.ui.details;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.testing.ViewModelCase;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.RangeTotals;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SelectedRange;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TotalsViewModelTest extends ViewModelCase {
    @Test
    void aRangeIsTotalledByNameAndItsLongestSliceCanBeSelected() {
        RunSession session = newSession();
        TotalsViewModel model = new TotalsViewModel(session);
        StoredRun.Member member = session.run.members().get(0);
        CaptureTimeline timeline = new CaptureTimeline(StoredCapture.at(member.folder()));
        session.range.set(Optional.of(new SelectedRange(
                new TimeSpan(0, session.run.durationNs()),
                Set.of(),
                progress -> List.of(
                        new RangeTotals.Lanes(timeline, session.capture(member.id()).shiftNs, timeline.lanes)))));
        RangeTotals.Name step = model.table().getValue().rows().stream()
                .filter(row -> row.name().equals("ProfilerStep#12"))
                .findFirst()
                .orElseThrow();
        assertThat(step.count()).isEqualTo(1);

        model.showLongest(step);
        assertThat(session.focus().getValue()).isPresent();

        session.range.set(Optional.empty());
        assertThat(model.table().getValue().rows()).isEmpty();
    }
}
