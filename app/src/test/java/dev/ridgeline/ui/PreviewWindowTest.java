package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.Export;
import dev.ridgeline.samples.job.Models;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PreviewWindowTest extends WindowCase {
    @ParameterizedTest
    @EnumSource(names = {"TEXT", "DB"})
    void theFirstLanesShowBeforeTheImportEndsAndLeaveNoTrace(Export export) throws IOException {
        openWindow(Map.of());
        Path job = folder.resolve("long");
        DdpJob.shipped()
                .withRanks(1)
                .withModel(Models.varied(100, 1))
                .withSteps(14)
                .withExport(export)
                .writeTo(job);
        List<Long> previewedSlices = new ArrayList<>();
        List<Boolean> wasOnScreen = new ArrayList<>();

        interact(() -> {
            resources.shell.previews.leastBytes = 0;
            resources.shell.previews.shown.subscribe(shown -> shown.ifPresent(preview -> {
                previewedSlices.add(preview.session
                        .run
                        .members()
                        .get(0)
                        .open()
                        .manifest()
                        .counts()
                        .slices());
                wasOnScreen.add(stage.getScene().lookup("#preview") != null);
            }));
            resources.shell.importPaths(List.of(job));
        });
        settle();

        assertThat(run().session.run.name()).isEqualTo("long");
        assertThat(run().session.run.partial()).isFalse();
        assertThat(previewedSlices)
                .singleElement()
                .satisfies(slices -> assertThat(slices)
                        .isBetween(
                                10_000L,
                                run().session
                                                .run
                                                .members()
                                                .get(0)
                                                .open()
                                                .manifest()
                                                .counts()
                                                .slices()
                                        - 1));
        assertThat(wasOnScreen).containsExactly(true);
        assertThat(lookup("#preview").tryQuery()).isEmpty();
        assertThat(commands().json("list").column("name")).containsExactly("long");

        interact(() -> resources.shell.importPaths(List.of(job)));
        settle();
        assertThat(previewedSlices).hasSize(1);
    }
}
