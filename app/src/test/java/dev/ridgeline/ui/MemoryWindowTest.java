package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.analysis.memory.LiveBlocks;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.ui.run.SelectedItem;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;

class MemoryWindowTest extends WindowCase {
    @Test
    void aClickGivesTheBlocksAliveThenAndABlockLeadsToItsOperator() {
        openOn(Commands.HOME.resolve("samples/rerun/cpu-checkpoint-before"), "MEMORY");
        settle();
        assertThat(texts("#memory"))
                .anyMatch(text -> text.startsWith("The peak is"))
                .anyMatch(text -> text.contains("Checkpointing"));

        Region chart = lookup("#memory-chart").query();
        clickOn(chart.localToScreen(chart.getWidth() * 0.25, chart.getHeight() * 0.7));
        settle();
        assertThat(texts("#memory")).anyMatch(text -> text.contains("is allocated (") && text.contains("forward"));

        interact(() ->
                lookup("#memory-listing").queryComboBox().getSelectionModel().select(2));
        TableView<StepRow<LiveBlocks.Block>> blocks = lookup("#memory-holders").query();
        LiveBlocks.Block largest = blocks.getItems().get(0).figures();
        interact(() -> {
            blocks.getSelectionModel().select(0);
            blocks.requestFocus();
        });
        hit(KeyCode.ENTER);
        settle();

        SelectedItem op = run().session.focus().getValue().orElseThrow();
        assertThat(op.details().title()).isEqualTo(largest.name());
        assertThat(op.position().span().contains(largest.allocatedNs())).isTrue();
    }

    @Test
    void aRankIsChosenAmongThePeaks() {
        openOn(Commands.SAMPLE, "MEMORY");
        settle();
        TableView<?> peaks = lookup("#memory-peaks").query();
        interact(() -> peaks.getSelectionModel().select(2));
        settle();

        TableView<StepRow<?>> holders = lookup("#memory-holders").query();
        assertThat(holders.getItems()).isNotEmpty().allMatch(row -> row.rank() == 2);
    }
}
