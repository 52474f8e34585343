package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.analysis.kernels.KernelRows;
import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.kernels.ModuleTimes;
import dev.ridgeline.testing.Commands;
import java.util.BitSet;
import javafx.scene.control.TableView;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;

class KernelsWindowTest extends WindowCase {
    @Test
    void aRowsKernelsAreCountedOnTheTimelineAndTheirDetailsBeginWithTheWork() {
        openOn(Commands.SAMPLE, "KERNELS");
        settle();
        TableView<KernelTotal> table = lookup("#kernel-totals").query();
        KernelTotal row = table.getItems().stream()
                .filter(each -> each.work.flops() != null)
                .findFirst()
                .orElseThrow();
        interact(() -> table.getSelectionModel().clearAndSelect(table.getItems().indexOf(row)));
        settle();
        assertThat(lookup("#roofline").tryQuery()).isPresent();
        assertThat(texts("#kernels")).contains("Durations of " + row.type());

        clickOn("#kernels-instances");
        settle();
        assertThat(run().search.matches().getValue().orElseThrow().values().stream()
                        .mapToLong(BitSet::cardinality)
                        .sum())
                .isEqualTo(row.durationsNs.getCount());
        assertThat(run().session
                        .focus()
                        .getValue()
                        .orElseThrow()
                        .details()
                        .facts()
                        .get(0)
                        .name())
                .isIn("Bound by", "Work");
    }

    @Test
    void aClickInTheFlameGraphChoosesItsModule() {
        openOn(Commands.HOME.resolve("samples/rerun/cpu-checkpoint-before"), "KERNELS");
        settle();
        interact(() -> lookup("#kernels-by").<KernelRows>queryComboBox().setValue(KernelRows.MODULE));
        settle();
        clickOn(lookup("#flame-graph").<Region>query().localToScreen(20, 33));
        settle();

        TableView<ModuleTimes> table = lookup("#kernel-modules").query();
        assertThat(table.getSelectionModel().getSelectedItem())
                .isSameAs(table.getItems().get(0).children.get(0));
    }
}
