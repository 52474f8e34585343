package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.store.UserData;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.ui.support.Preferences;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A workspace as release 0.1.0 wrote it, with its sources gone. Never make it anew. The expected figures are its generator's. */
class FormatOneTest extends WindowCase {
    private static final String RUN = "synthetic-job";

    @BeforeEach
    void unpack() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(
                        Commands.HOME.resolve("app/src/test/resources/workspaces/synthetic-format-1.zip"));
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, commands().workspace.resolve(entry.toString().substring(1)));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itsFiguresAreThereWithOrWithoutTheSavedResults(boolean saved) throws IOException {
        if (!saved) {
            for (File capture :
                    commands().workspace.resolve("captures").toFile().listFiles()) {
                Files.delete(capture.toPath().resolve("results.json"));
            }
        }
        assertThat(commands().json("list").column("run")).containsExactly(RUN, "synthetic-graph");
        assertThat(commands().json("steps", RUN).column("computing_ns"))
                .containsExactly("30001301", "29979165", "29965253", "30011630", "29959971", "29999568");
        assertThat(commands().json("backward", RUN).column("tail_ns"))
                .containsExactly("5512099", "5493443", "5526106", "5493443", "5516375", "5493443");
        assertThat(commands().json("ranks", RUN).column("clock_offset_ns"))
                .containsExactlyInAnyOrder("0", "-90000000000");
        assertThat(commands().json("kernels", RUN, "--by", "shape").column("count").stream()
                        .mapToInt(Integer::parseInt)
                        .sum())
                .isEqualTo(288);
        assertThat(commands().json("fusion", RUN).json().at("/rows/1/ends")).hasToString("[1,3,5,13,19]");
        assertThat(commands().json("fusion", RUN, "--saved").out().replaceAll("\\s", ""))
                .contains("threebuckets", "[3,13,19]", "8987151");
        assertThat(commands()
                        .json("backward", "synthetic-graph", "--by", "gradient")
                        .rows())
                .hasSize(50);
        assertThat(commands().run("export", RUN).out()).contains("Input Dims", "ProfilerStep#12");
    }

    @Test
    void whatItsUserMadeIsThere() {
        try (Workspace workspace = new Workspace(commands().workspace)) {
            assertThat(workspace.userData().markers(workspace.run(RUN)))
                    .extracting(UserData.Marker::name, UserData.Marker::positionNs)
                    .containsExactly(tuple("tail", 30_000_000L), tuple("慢", 70_000_000L));
            assertThat(workspace.run(RUN).roleMap()).asString().contains("my_update=actor_update");
            assertThat(workspace.userData().documents(RUN, UserData.Kind.LANE_LAYOUT))
                    .containsKey("pinned");
        }
        openWindow(Map.of(Preferences.Key.LANGUAGE, "en"));
        assertThat(titles()).startsWith("rank 0 · Buckets").contains("Ascend Hardware");

        clickOn("#page-capture");
        settle();
        Stream.of("#targets-saved", "#profiles-saved")
                .forEach(shelf ->
                        interact(() -> lookup(shelf).<String>queryComboBox().setValue("mine")));
        assertThat(Stream.of("#site-hosts", "#setting-command")
                        .map(field -> lookup(field).queryTextInputControl().getText()))
                .containsExactly("npu1", "python train.py");
    }
}
