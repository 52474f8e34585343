package dev.ridgeline.ui.fusion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.advice.SavedPlan;
import dev.ridgeline.testing.ViewModelCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class FusionViewModelTest extends ViewModelCase {
    @Test
    void cutsAreAddedRemovedAndKeptBetweenTheirNeighbours() {
        FusionViewModel model = new FusionViewModel(newSession());
        List<Integer> recommended = model.ends();
        int last = recommended.get(recommended.size() - 1);

        model.use(List.of(3, 8, last));
        model.toggleCut(5);
        model.toggleCut(3);
        assertThat(model.ends()).containsExactly(5, 8, last);
        model.moveCut(0, last);
        assertThat(model.ends()).containsExactly(7, 8, last);
        model.reset();
        assertThat(model.ends()).isEqualTo(recommended);
    }

    @Test
    void aSavedPlanIsThereAtTheNextOpening() {
        new FusionViewModel(newSession()).save("mine", () -> {});

        FusionViewModel reopened = new FusionViewModel(newSession());
        assertThat(reopened.saved().getValue()).map(SavedPlan::name).containsExactly("mine");
        reopened.remove(reopened.saved().getValue().get(0));
        assertThat(SavedPlan.allOf(workspace.userData(), SAMPLE)).isEmpty();
    }
}
