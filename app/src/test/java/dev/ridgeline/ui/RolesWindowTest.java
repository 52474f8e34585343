package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Commands;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.shell.RunViewModels;
import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.Node;
import org.junit.jupiter.api.Test;

class RolesWindowTest extends WindowCase {
    @Test
    void aFindingLeadsToTheTimelineARoleToItsKernelsAndAMapRenamesRanges() throws IOException {
        commands().run("import", Commands.SAMPLE);
        openOn(Commands.HOME.resolve("samples/captures/synthetic-verl"), "OVERVIEW");
        assertThat(texts("#findings")).contains("The other ranks each lose 59.880 ms in all by waiting for rank 2.");
        clickOn("#show-straggler");
        RunViewModels open = run();
        SelectedItem straggler = open.session.focus().getValue().orElseThrow();
        assertThat(open.session.member(straggler.capture()).rank()).isEqualTo(2);
        assertThat(straggler.details().title()).startsWith("hcom_allReduce");
        assertThat(titles()).contains("Roles");

        clickOn("#view-ranks");
        assertThat(texts("#rank-list")).contains("-90.0", "213");

        clickOn("#view-roles");
        settle();
        clickOn(lookup("#role-totals").lookup("ref_compute_log_prob").<Node>query())
                .clickOn("#role-totals-kernels");
        assertThat(texts("#kernel-totals")).contains("Conv2D").doesNotContain("Conv2DBackpropFilter");

        clickOn("#view-compare");
        settle();
        interact(() -> lookup("#compare-with").<String>queryComboBox().setValue(SAMPLE));
        assertThat(texts("#compare")).anyMatch(text -> text.contains("differ in roles"));

        picked = Files.writeString(folder.resolve("map.json"), "{\"generate_*\": \"my_rollout\"}");
        clickOn("#view-roles").clickOn("#roles-map");
        assertThat(texts("#role-totals")).contains("my_rollout").doesNotContain("rollout_generate");
    }
}
