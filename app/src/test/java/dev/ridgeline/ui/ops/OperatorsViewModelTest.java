package dev.ridgeline.ui.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.analysis.ops.OpFilter;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.testing.ViewModelCase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class OperatorsViewModelTest extends ViewModelCase {
    private static final Path RESULTS = Commands.HOME.resolve("samples/op-results/synthetic-results.csv");

    @Test
    void ofTwoFilesTheFirstIsTheBaselineAndAFilterKeepsTheWholeReport() {
        OperatorsViewModel model = new OperatorsViewModel(workspace, background, (path, name) -> {}, total -> {});
        model.open(List.of(RESULTS.resolveSibling("synthetic-baseline.csv"), RESULTS));
        model.filter.set(OpFilter.ALL.withText("conv_dw_64"));

        OperatorsViewModel.Shown shown = model.shown.get().orElseThrow();
        assertThat(shown.whole().compared()).isTrue();
        assertThat(shown.whole().hasRegression()).isTrue();
        assertThat(shown.whole().cases()).hasSizeGreaterThan(1);
        assertThat(shown.report().cases()).hasSize(1);
    }
}
