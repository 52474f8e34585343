package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.analysis.groups.GroupTraffic;
import dev.ridgeline.analysis.idle.IdleAnalysis;
import dev.ridgeline.analysis.idle.IdleCause;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.run.SelectionDetails;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class CommunicationWindowTest extends WindowCase {
    @Test
    void aRankLeadsToItsGroupsAndACollectiveToItsPartners() {
        openOn(Commands.SAMPLE.resolveSibling("synthetic-parallel"), "COMMUNICATION");
        settle();
        assertThat(texts("#communication"))
                .contains("The layout is TP 2 × PP 2 × DP 2, EP 2, as recorded.")
                .anyMatch(text -> text.startsWith("1F1B with 4 micro-batches"));

        // The second cell of the second stage is rank 5.
        clickOn(lookup("#rank-grid").query().localToScreen(64 + 180, 60));
        settle();
        TableView<GroupTraffic> groups = lookup("#groups").query();
        assertThat(groups.getItems()).hasSize(5).allMatch(group -> group.group.ranks.contains(5));
        interact(() -> groups.getSelectionModel()
                .clearAndSelect(groups.getItems().stream()
                        .map(GroupTraffic::kind)
                        .toList()
                        .indexOf("tp")));
        settle();
        TableView<?> calls = lookup("#collectives").query();
        assertThat(calls.getItems()).hasSize(16);
        interact(() -> {
            calls.getSelectionModel().select(3);
            calls.requestFocus();
        });
        hit(KeyCode.ENTER);
        settle();

        SelectedItem call = run().session.focus().getValue().orElseThrow();
        assertThat(run().session.member(call.capture()).rank()).isEqualTo(4);
        SelectionDetails.Related partner = call.details().related().get(0);
        assertThat(partner.relation() + " " + partner.name()).matches("Came last rank 5, .* later");
        assertThat(call.arrows())
                .anyMatch(arrow -> arrow.from().equals(call.position())
                        && arrow.to().track().startsWith("5"));
    }

    @Test
    void theWindowInfersStepsAndAnIdleStretchLeadsToTheTimeline() {
        openOn(Commands.SAMPLE.resolveSibling("synthetic-verl"), "OVERVIEW");
        assertThat(texts("#overview")).anyMatch(text -> text.startsWith("Inferred, iteration: 38 steps"));

        clickOn("#view-idle");
        settle();
        TableView<IdleAnalysis.Row> stretches = lookup("#idle-stretches").query();
        IdleAnalysis.Row longest = stretches.getItems().get(0);
        assertThat(longest.stretch().cause()).isEqualTo(IdleCause.BETWEEN_ROLES);
        interact(() -> {
            stretches.getSelectionModel().select(0);
            stretches.requestFocus();
        });
        hit(KeyCode.ENTER);

        assertThat(run().session.range.get().orElseThrow().span().startNs()).isEqualTo(longest.startNs());
    }

    @Test
    void theOverviewCountsTheGapsBetweenStepsAsIdle() {
        openOn(Commands.realCapture("mindspore-alexnet-2023"), "OVERVIEW");

        assertThat(texts("#overview")).contains("46.1 % of all steps' time");
    }
}
