package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.fusion.targets.Framework;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.run.StepRef;
import dev.ridgeline.ui.shell.RunViewModels;
import dev.ridgeline.ui.tracks.RenderedFrame;
import java.io.IOException;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import org.junit.jupiter.api.Test;

class FusionWindowTest extends WindowCase {
    @Test
    void cutsAreDraggedAddedAndRemovedAndTheSettingAndTheTimelineFollow() throws IOException {
        openOn(Commands.SAMPLE, "FUSION");
        assertThat(texts("#predicted").get(0)).contains("Recommended: 5 buckets");

        drag(cutAfter(13)).moveTo(cutAfter(9));
        String whileDragging = texts("#predicted").get(0);
        drop();
        assertThat(whileDragging).contains(tailOf("1,3,5,9,19"));
        doubleClickOn(cutAfter(16));
        rightClickOn(cutAfter(3));
        assertThat(texts("#predicted").get(0)).contains(tailOf("1,5,9,16,19"));

        interact(() -> lookup("#fusion-target").<Framework>queryComboBox().setValue(Framework.HCCL_INDEX));
        settle();
        assertThat(lookup("#setting").queryTextInputControl().getText()).contains("[1, 5, 9, 16, 19]");
        clickOn("Save as…");
        settle();
        assertThat(folder.resolve("synthetic-ddp-fusion.md"))
                .content()
                .contains("set_split_strategy_by_idx([1, 5, 9, 16, 19]");

        clickOn("#view-timeline");
        RunViewModels open = run();
        interact(() -> open.session.revealStep(
                new StepRef(open.session.ranks.get(0).members().get(0).id(), new StepId(2, "12", null))));
        settle();
        int top = frame().tracks.stream()
                .filter(track -> track.title().equals("Suggested"))
                .findFirst()
                .orElseThrow()
                .top();
        // No recommended bucket is that large.
        assertThat(frame().labels())
                .filteredOn(label -> Math.abs(label.top() - top) < 8)
                .map(RenderedFrame.Text::text)
                .contains("b1  46.1 MB");
    }

    private String tailOf(String ends) {
        return commands().json("fusion", SAMPLE, "--ends", ends).rows().stream()
                .filter(row -> row.get("plan").asText().equals("custom"))
                .map(row -> "tail of " + Units.duration(row.get("tail_ns").asLong()))
                .findFirst()
                .orElseThrow();
    }

    private Point2D cutAfter(int gradient) {
        Node chart = lookup("#schedules").query();
        return chart.localToScreen(112 + (chart.getLayoutBounds().getWidth() - 220) * (gradient + 1) / 20, 190);
    }
}
