package dev.ridgeline.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserDataTest {
    @Test
    void aMarkerStaysOnItsMomentWhenTheCaptureIsImportedAgainAndTheOriginMoves(@TempDir Path folder)
            throws IOException {
        Path source = folder.resolve("job");
        try (Ridgeline ridgeline = Ridgeline.open(folder.resolve("workspace"));
                Workspace workspace = new Workspace(folder.resolve("workspace"))) {
            ridgeline.importPaths(List.of(new Trace().op(1, "a", 100, 50).writeTo(source)), ImportOptions.defaults());
            StoredRun before = workspace.run("job");
            workspace.userData().addMarker(before, before.members().get(0), "here", 20_000);
            workspace.rename("job", "renamed");

            ridgeline.importPaths(
                    List.of(new Trace()
                            .op(1, "earlier", 70, 5)
                            .op(1, "a", 100, 50)
                            .writeTo(source)),
                    ImportOptions.defaults());

            assertThat(workspace.userData().markers(workspace.run("renamed")))
                    .map(UserData.Marker::name, UserData.Marker::positionNs)
                    .containsExactly(tuple("here", 50_000L));

            ridgeline.remove("renamed");
            ridgeline.importPaths(
                    List.of(source, new Trace().op(1, "b", 1, 1).writeTo(folder.resolve("in/other"))),
                    ImportOptions.defaults());
            assertThat(workspace.userData().markers(workspace.run("job"))).isEmpty();
            assertThatThrownBy(() -> workspace.rename("job", "other"))
                    .hasMessageContaining("already is a run named other");
        }
    }
}
