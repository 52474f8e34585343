package dev.ridgeline.ui.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.ViewModelCase;
import org.junit.jupiter.api.Test;

class KernelsViewModelTest extends ViewModelCase {
    @Test
    void nothingIsReadUntilAskedAndAFilterGivesWhatTheCommandGives() {
        KernelsViewModel model = new KernelsViewModel(newSession());
        assertThat(model.result.get()).isEmpty();

        model.start();
        model.filter.set(KernelsViewModel.Filter.ALL.ofRole("", "", "12"));

        assertThat(((KernelsViewModel.Totals) model.result.get().orElseThrow())
                        .measured()
                        .report()
                        .rows())
                .map(total -> String.valueOf(total.durationsNs.getSum()))
                .isNotEmpty()
                .isEqualTo(commands.json("kernels", SAMPLE, "--step", 12).column("total_ns"));
    }
}
