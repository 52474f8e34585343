package dev.ridgeline.ui.gradients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.ViewModelCase;
import dev.ridgeline.ui.overview.RunOverview;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.StepRef;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.Test;

class GradientsViewModelTest extends ViewModelCase {
    @Test
    void itShowsTheLastStepUntilOneIsChosen() {
        RunSession session = newSession();
        RunOverview overview = RunOverview.of(session.analysis(), session.userData);
        List<StepRef> ofRankZero = overview.steps().rows().stream()
                .filter(row -> row.rank() == 0)
                .map(StepRef::of)
                .toList();
        GradientsViewModel model = new GradientsViewModel(session, new SimpleObjectProperty<>(Optional.of(overview)));
        assertThat(model.shown().getValue().orElseThrow().ref()).isEqualTo(ofRankZero.get(ofRankZero.size() - 1));

        session.chooseStep(ofRankZero.get(0));

        GradientsViewModel.Shown shown = model.shown().getValue().orElseThrow();
        assertThat(shown.ref()).isEqualTo(ofRankZero.get(0));
        assertThat(shown.gradientTable().rows())
                .hasSameSizeAs(commands.json(
                                "backward",
                                SAMPLE,
                                "--by",
                                "gradient",
                                "--rank",
                                0,
                                "--step",
                                overview.steps().rows().get(0).step())
                        .rows());
    }
}
