package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.ingest.Reimport;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.UserData;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.arrow.ColumnSpec;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.ui.shell.Preferences;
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
import org.junit.jupiter.params.provider.EnumSource;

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

    @Test
    void itsFiguresAreThere() {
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

    /** The lanes table as a later release might declare it. */
    private enum LaterLanes implements ColumnSpec {
        NEW_TIME(Type.INT64),
        NEW_INDEX(Type.INDEX),
        NEW_SHARE(Type.FLOAT64),
        NEW_TEXT(Type.TEXT);

        private final Type type;

        LaterLanes(Type type) {
            this.type = type;
        }

        @Override
        public Type type() {
            return type;
        }

        @Override
        public int since() {
            return 2;
        }
    }

    @ParameterizedTest
    @EnumSource(AccessMode.class)
    void aLaterTableIsAbsentAndALaterColumnHasOnlyMissingValues(AccessMode access) {
        CaptureTable<LaterLanes> laterTable = new CaptureTable<>("later", LaterLanes.class, 2, true);
        CaptureTable<LaterLanes> widerTable = new CaptureTable<>("lanes", LaterLanes.class, 1, false);
        try (Workspace workspace = new Workspace(commands().workspace)) {
            StoredCapture capture = StoredCapture.ifWhole(
                            workspace.run(RUN).members().get(0).folder())
                    .orElseThrow();

            assertThat(capture.has(laterTable)).isFalse();
            assertThat(laterTable.isRequiredOf(capture.manifest().source().readerVersion()))
                    .isFalse();
            assertThat(capture.noteIfOlderThan(laterTable).orElseThrow().message())
                    .contains("later");
            try (ArrowTable<LaterLanes> lanes = capture.open(widerTable, access)) {
                int last = lanes.rows() - 1;
                assertThat(lanes.column(LaterLanes.NEW_TIME).get(last)).isEqualTo(Missing.VALUE);
                assertThat(lanes.column(LaterLanes.NEW_INDEX).getInt(last)).isEqualTo(Missing.INDEX);
                assertThat(lanes.column(LaterLanes.NEW_SHARE).getDouble(last)).isNaN();
                assertThat(lanes.column(LaterLanes.NEW_TEXT).getBytes(last)).isEmpty();
            }
            assertThat(Reimport.capturesOlderThan(laterTable.since(), workspace, RUN))
                    .as("its source is gone")
                    .isFalse();
        }
        itsFiguresAreThere();
    }

    @Test
    void itsCapturesCanBeImportedIntoAnotherWorkspace() {
        Commands other = new Commands(folder.resolve("other"));
        Path capture = commands()
                .workspace
                .resolve("captures")
                .resolve(commands()
                        .json("steps", RUN, "--rank", 0)
                        .column("capture")
                        .get(0));

        assertThat(other.json("steps", capture).column("computing_ns"))
                .isEqualTo(commands().json("steps", RUN, "--rank", 0).column("computing_ns"));
    }

    @Test
    void aNoteThatWasStoredAsASentenceIsShownAsItIs() throws IOException {
        Path capture = commands()
                .workspace
                .resolve("captures")
                .resolve(commands().json("steps", RUN).column("capture").get(0));
        Files.writeString(
                capture.resolve("manifest.json"),
                Files.readString(capture.resolve("manifest.json"))
                        .replace(
                                "\"notes\":[]",
                                "\"notes\":[{\"code\":\"stray_events\",\"message\":\"Two {0} it's\"}]"));

        assertThat(commands().json("steps", RUN).json().at("/warnings/0").toString())
                .contains("stray_events", "Two {0} it's");
        assertThat(commands().run("steps", RUN, "--language", "zh").err()).contains("Two {0} it's");
    }
}
