package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.bridge.PlaceLink;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.UserData;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Packs, reports and places: what a colleague gets. */
class HandOverTest {
    private static final String HOSTILE = "<script>alert(1)</script> 慢";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"synthetic-verl", "verl-roles"})
    void aPackOpensAsTheSameRunWithItsMarkersAndNotes(String name) throws IOException {
        Commands sender = marked(
                name.startsWith("synthetic") ? Commands.SAMPLE.resolveSibling(name) : Commands.realCapture(name), name);
        Path pack = folder.resolve("sent file.ridgeline");
        assertThat(sender.run("pack", name, "-o", pack).status()).isZero();
        Commands receiver = new Commands(folder.resolve("receiver"));

        assertThat(receiver.json("roles", pack).rows())
                .isNotEmpty()
                .isEqualTo(sender.json("roles", name).rows());
        try (Workspace workspace = new Workspace(receiver.workspace)) {
            List<UserData.Marker> markers = workspace.userData().markers(workspace.run(name));
            assertThat(markers)
                    .extracting(UserData.Marker::name, UserData.Marker::positionNs)
                    .containsExactly(tuple(HOSTILE, 5_000_000L));
            assertThat(workspace.userData().notes(name)).isEqualTo("Look at rank 2.");
            workspace.userData().removeMarker(markers.get(0).id());

            assertThat(receiver.json("import", pack).column("status")).containsOnly("cached");
            assertThat(workspace.runs()).hasSize(1);
            assertThat(workspace.userData().markers(workspace.run(name))).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"synthetic-ddp", "gpu-dlrm-8rank"})
    void aSummaryAnswersForTheWholeJobAndTakesRanksLater(String name) throws IOException {
        Commands sender = new Commands(folder.resolve("sender"));
        sender.run("import", name.startsWith("synthetic") ? Commands.SAMPLE : Commands.realCapture(name));
        Path summary = folder.resolve("summary.ridgeline");
        Path rank = folder.resolve("rank.ridgeline");
        sender.run("pack", name, "--summary", "-o", summary);
        sender.run("pack", name, "--rank", 2, "-o", rank);
        Commands laptop = new Commands(folder.resolve("laptop"));

        assertThat(Files.size(summary)).isLessThan(Files.size(rank) / 2);
        assertThat(laptop.run("import", summary).status()).isZero();
        assertThat(laptop.run("kernels", name).err()).contains("--rank");
        assertThat(laptop.run("import", rank).status()).isZero();

        assertThat(laptop.json("list").column("name")).containsExactly(name);
        for (String command : List.of("findings", "steps", "groups", "ranks", "backward")) {
            assertThat(laptop.json(command, name).rows())
                    .as(command)
                    .isNotEmpty()
                    .isEqualTo(sender.json(command, name).rows());
        }
        assertThat(laptop.json("idle", name).rows())
                .isNotEmpty()
                .isEqualTo(sender.json("idle", name, "--rank", 2).rows());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"format_version\":1|\"format_version\":9|newer",
                "\"roles\"|\"rules\"|damaged pack",
                "\"documents\":[|\"documents\":[{\"kind\":\"ROLE_MAP\",\"name\":\"\",\"body\":\"7\"}|bad.ridgeline"
            })
    void aPackThatCannotBeUsedIsRefusedAndLeavesTheWorkspaceWhole(String from, String to, String reason)
            throws IOException {
        Path pack = folder.resolve("bad.ridgeline");
        new Commands(folder.resolve("sender")).run("pack", Commands.SAMPLE, "--rank", 1, "-o", pack);
        try (FileSystem zip = FileSystems.newFileSystem(pack)) {
            Path index = zip.getPath("ridgeline-run.json");
            Files.writeString(index, Files.readString(index).replace(from, to));
        }
        Commands receiver = new Commands(folder.resolve("receiver"));

        Commands.Result result = receiver.run("import", pack);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err() + result.out()).contains(reason);
        assertThat(receiver.json("list").rows()).isEmpty();
    }

    @Test
    void aReportHasTheRemarksAsTextAndAPictureOfTheRanksInvolved() {
        Commands commands = marked(Commands.SAMPLE.resolveSibling("synthetic-verl"), "synthetic-verl");

        String page =
                commands.run("report", "synthetic-verl", "--format", "html").out();

        assertThat(page)
                .contains("Look at rank 2.", "At 5.000 ms: &lt;script&gt;")
                .doesNotContain("<script");
        String picture = StringUtils.substringBetween(page, "End the waiting for a late rank", "</svg>");
        assertThat(picture).contains(">rank 2 ", "hcom_allReduce").containsPattern(">rank [013] ");
    }

    @Test
    void theStragglersPlaceIsTheWaitAndNotItsOwnShortKernel() {
        Commands commands = new Commands(folder);
        Path job = Commands.realCapture("gpu-dlrm-8rank");
        JsonNode finding = commands.json("findings", job).rows().stream()
                .filter(row -> row.get("rule").asText().equals("straggler"))
                .findFirst()
                .orElseThrow();

        // In the traces, rank 1 enters that kernel 7,624 µs before rank 7, whose own lasts 10 µs.
        assertThat(finding.get("duration_ns").asLong()).isCloseTo(7_634_000, within(5_000L));
    }

    @ParameterizedTest
    @CsvSource({
        "--rank 9,1,Its ranks are 0-3",
        "--at 99s,1,lies outside",
        "--until 5ms,2,needs an earlier --at",
        "--slice 3,2,needs --capture"
    })
    void aPlaceThatIsNotThereIsRefused(String options, int status, String reason) {
        Commands.Result result = new Commands(folder)
                .run(Stream.concat(Stream.of("open", Commands.SAMPLE), Stream.of(options.split(" ")))
                        .toArray());
        assertThat(result.status()).isEqualTo(status);
        assertThat(result.err()).contains(reason);
    }

    @Test
    void aLinkIsOneCommandThatTheShellReadsAsItWasMeant() {
        PlaceLink link = new PlaceLink("/data/it's $HOME; 慢 --rank 1", "ab12", -5L, 700L, 3, 44);
        assertThat(ShellQuoting.split(link.text()))
                .containsExactly(
                        "ridgeline",
                        "open",
                        link.source(),
                        "--capture",
                        "ab12",
                        "--at=-5ns",
                        "--until=700ns",
                        "--rank",
                        "3",
                        "--slice",
                        "44");
        assertThat(PlaceLink.parse(" ./" + link.text() + "\n")).contains(link);
    }

    @ParameterizedTest
    @ValueSource(strings = {"D:\\prof\\it's 慢", "\\\\nas\\share\\job"})
    void aLinkToAWindowsPathIsQuotedForCmd(String source) {
        PlaceLink link = new PlaceLink(source, null, 5L, null, null, null);

        assertThat(link.text()).isEqualTo("ridgeline open \"" + source + "\" --at=5ns");
        assertThat(PlaceLink.parse(link.text())).contains(link);
    }

    @Test
    void aFolderWithACommonNameIsNamedAfterItsJob() throws IOException {
        Commands commands = new Commands(folder.resolve("workspace"));
        for (String path : List.of("llama/db", "llama/prof/text", "llama/tuned")) {
            DdpJob.shipped().withRanks(2).withSteps(1).writeTo(folder.resolve(path));
            commands.run("import", folder.resolve(path));
        }
        assertThat(commands.json("list").column("name"))
                .containsExactlyInAnyOrder("llama-db", "llama-prof-text", "tuned");
    }

    private Commands marked(Path source, String name) {
        Commands commands = new Commands(folder.resolve("sender"));
        commands.run("import", source);
        try (Workspace workspace = new Workspace(commands.workspace)) {
            StoredRun run = workspace.run(name);
            workspace.userData().addMarker(run, run.members().get(2), HOSTILE, 5_000_000);
            workspace.userData().putNotes(name, "Look at rank 2.");
        }
        return commands;
    }
}
