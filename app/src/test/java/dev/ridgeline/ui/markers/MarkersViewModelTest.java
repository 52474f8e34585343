package dev.ridgeline.ui.markers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.store.UserData;
import dev.ridgeline.testing.ViewModelCase;
import java.util.List;
import org.junit.jupiter.api.Test;

class MarkersViewModelTest extends ViewModelCase {
    @Test
    void changesAreStoredAndListedInOrderOfTime() {
        MarkersViewModel model = new MarkersViewModel(newSession());
        List.of(900L, 100L, 500L).forEach(model::add);
        model.rename(model.markers.get(0), "first");
        model.remove(model.markers.get(1));

        List<UserData.Marker> stored = new MarkersViewModel(newSession()).markers;
        assertThat(stored).map(UserData.Marker::positionNs).containsExactly(100L, 900L);
        assertThat(stored.get(0).name()).isEqualTo("first");
    }
}
