package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.text.Units;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class WhatIfWindowTest extends WindowCase {
    private static final Path JOB = Commands.SAMPLE.resolveSibling("synthetic-parallel");

    @Test
    void slidersAndBoxesPredictWhatTheCommandDoesAndAScenarioIsSaved() {
        openOn(JOB, "WHATIF");
        settle();
        clickOn("#whatif-no_straggler");
        interact(() -> lookup("#whatif-links").queryAs(Slider.class).setValue(1));
        settle();

        long predictedNs = commands()
                .json("whatif", JOB, "--no-straggler", "--link-speed", 2)
                .rows()
                .get(1)
                .get("predicted_ns")
                .asLong();
        assertThat(texts("#whatif")).contains(Units.duration(predictedNs));

        clickOn("#whatif-save");
        fill("#sheet-name", "both");
        clickOn("#sheet-accept");
        settle();
        assertThat(commands().json("whatif", JOB, "--saved").column("predicted_ns"))
                .containsExactly(String.valueOf(predictedNs));
        interact(() -> lookup("#whatif-rerun").<String>queryComboBox().setValue("synthetic-parallel"));
        settle();
        assertThat(texts("#whatif")).anyMatch(text -> text.contains("Check that the rerun has this change"));

        clickOn("#whatif-reset");
        assertThat(lookup("#whatif-links").queryAs(Slider.class).getValue()).isZero();
    }

    @Test
    void theTimelineStepsAlongThePathAndASliceLeadsToItsScenario() {
        openOn(JOB, "TIMELINE");
        List<JsonNode> path = commands().json("path", JOB, "--by", "slice").rows();
        List<Long> startsNs = new ArrayList<>();
        for (int stop = 0; stop < 12 && startsNs.size() < 3; stop++) {
            hit(KeyCode.N);
            settle();
            run().session
                    .focus()
                    .getValue()
                    .ifPresent(item -> startsNs.add(item.position().span().startNs()));
        }
        assertThat(startsNs).hasSize(3).isSorted();
        JsonNode first = path.stream()
                .filter(row -> row.get("start_ns").asLong() == startsNs.get(0))
                .findFirst()
                .orElseThrow();
        assertThat(first.get("category").asText()).isEqualTo("computing");

        clickOn("#timeline-whatIf");
        settle();
        assertThat(lookup("#whatif-scale-0").queryAs(Slider.class).getValue()).isEqualTo(0.5);
        assertThat(texts("#whatif")).anyMatch(text -> text.contains("takes 50.0% of its time"));
    }
}
