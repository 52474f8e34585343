package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.store.UserData;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A stored capture may be the only copy, so it must outlive the catalog, and damage to it must show. */
class LostCatalogTest {
    private enum Loss {
        DELETED,
        EMPTIED,
        OVERWRITTEN,
        CUT
    }

    private Commands commands;
    private Path catalog;
    private Path captures;
    private String[] stored;
    private List<String> computingNs;

    @BeforeEach
    void importTheSampleAndWorkOnIt(@TempDir Path workspace) {
        commands = new Commands(workspace);
        catalog = workspace.resolve("catalog.db");
        captures = workspace.resolve("captures");
        computingNs = commands.json("steps", Commands.SAMPLE).column("computing_ns");
        try (Workspace open = new Workspace(workspace)) {
            open.rename("synthetic-ddp", "mine");
            open.userData()
                    .addMarker(open.run("mine"), open.run("mine").members().get(0), "here", 5);
        }
        commands.run("fusion", "mine", "--save", "planned");
        stored = captures.toFile().list();
        assertThat(stored).isNotEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void runsMarkersAndPlansComeBack(Loss loss) throws IOException {
        lose(loss);

        Commands.Result listed = commands.json("list");

        assertThat(listed.column("run")).containsExactly("mine");
        assertThat(listed.json().get("warnings").findValuesAsText("code")).contains("catalog_rebuilt");
        assertThat(commands.json("steps", "mine").column("computing_ns")).isEqualTo(computingNs);
        assertThat(commands.json("fusion", "mine", "--saved").out()).contains("planned");
        try (Workspace open = new Workspace(commands.workspace)) {
            assertThat(open.userData().markers(open.run("mine")))
                    .extracting(UserData.Marker::name)
                    .containsExactly("here");
        }
    }

    @Test
    void withoutTheCopyTheCapturesStillNameTheirRun() throws IOException {
        lose(Loss.OVERWRITTEN);
        Files.delete(catalog.resolveSibling("catalog-copy.db"));

        assertThat(commands.run("import", Commands.SAMPLE.resolveSibling("synthetic-graph"))
                        .status())
                .isZero();
        assertThat(commands.run("remove", "synthetic-graph").status()).isZero();

        assertThat(captures.toFile().list()).containsExactlyInAnyOrder(stored);
        assertThat(commands.json("steps", "mine").column("computing_ns")).isEqualTo(computingNs);
        assertThat(commands.workspace.toFile().list()).anyMatch(name -> name.startsWith("catalog-damaged-"));
    }

    @Test
    void capturesOfTheFirstReleaseAreNamedAfterTheirSource() throws IOException {
        lose(Loss.DELETED);
        Files.delete(catalog.resolveSibling("catalog-copy.db"));
        for (String id : stored) {
            Files.delete(captures.resolve(id).resolve("in-runs.json"));
        }

        assertThat(commands.json("steps", "synthetic-ddp").column("computing_ns"))
                .isEqualTo(computingNs);
    }

    @Test
    void aRemovedRunDoesNotComeBack() throws IOException {
        commands.run("remove", "mine");
        lose(Loss.DELETED);

        assertThat(commands.json("list").rows()).isEmpty();
    }

    @Test
    void damageInsideATableIsRefusedAndImportingAgainRepairsIt() throws IOException {
        List<String> totalsNs = commands.json("kernels", "mine").column("total_ns");
        try (FileChannel tasks =
                FileChannel.open(captures.resolve(stored[0]).resolve("tasks.arrow"), StandardOpenOption.WRITE)) {
            tasks.write(ByteBuffer.allocate(512), 4096);
        }

        Commands.Result damaged = commands.run("kernels", "mine");

        assertThat(damaged.status()).isEqualTo(1);
        assertThat(damaged.out()).isEmpty();
        assertThat(damaged.err()).contains("tasks.arrow", Commands.SAMPLE.toString());
        assertThat(commands.json("import", Commands.SAMPLE).column("status")).containsOnlyOnce("imported");
        assertThat(commands.json("kernels", "mine").column("total_ns")).isEqualTo(totalsNs);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void lookingAtAChangedPathKeepsTheEarlierRecording(boolean named, @TempDir Path folder) throws IOException {
        Path job = folder.resolve("job");
        DdpJob first = DdpJob.shipped().withRanks(2).withSteps(2);
        first.writeTo(job);
        commands.run("import", job, "--name", named ? "before" : "job");
        List<String> beforeNs = commands.json("steps", job).column("stage_ns");
        first.withLateRank(1, 9_000_000).writeTo(job);

        Commands.Result now = commands.json("steps", job);

        assertThat(now.column("stage_ns"))
                .isNotEqualTo(beforeNs)
                .isEqualTo(commands.json("steps", "job").column("stage_ns"));
        assertThat(now.json().get("warnings").findValuesAsText("code")).contains("earlier_kept");
        assertThat(commands.json("steps", named ? "before" : "job-earlier").column("stage_ns"))
                .isEqualTo(beforeNs);
        first.withLateRank(1, 9_000_000).writeTo(job);
        assertThat(commands.json("steps", job, "--peak-tflops", 300).json().get("warnings"))
                .as("the same bytes, written again")
                .isEmpty();
        assertThat(commands.json("list").rows()).hasSize(3);
    }

    @Test
    void aRebuildNamesTheSourceOfACaptureThatItCannotTakeBack() throws IOException {
        lose(Loss.DELETED);
        Files.delete(catalog.resolveSibling("catalog-copy.db"));
        Files.writeString(captures.resolve(stored[0]).resolve("manifest.json"), "{\"a");

        assertThat(commands.run("list").err()).contains(stored[0], Commands.SAMPLE.toString());
    }

    private void lose(Loss loss) throws IOException {
        switch (loss) {
            case DELETED -> Files.delete(catalog);
            case EMPTIED -> Files.write(catalog, new byte[0]);
            case OVERWRITTEN -> Files.writeString(catalog, "not a database".repeat(1000));
            case CUT -> Files.write(catalog, Arrays.copyOf(Files.readAllBytes(catalog), 9000));
        }
    }
}
