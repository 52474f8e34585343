package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stored capture may be the only copy, so it must outlive the catalog. */
class LostCatalogTest {
    private Commands commands;
    private Path catalog;
    private Path captures;
    private String[] stored;
    private List<String> computingNs;

    @BeforeEach
    void importTheSample(@TempDir Path workspace) {
        commands = new Commands(workspace);
        catalog = workspace.resolve("catalog.db");
        captures = workspace.resolve("captures");
        computingNs = commands.json("steps", Commands.SAMPLE).column("computing_ns");
        stored = captures.toFile().list();
        assertThat(stored).isNotEmpty();
    }

    @Test
    void theAdviceForADamagedCatalogBringsTheCapturesBack() throws IOException {
        Files.writeString(catalog, "not a database".repeat(1000));
        assertThat(commands.run("list").err()).contains("Move it aside", "captures/");

        Files.move(catalog, catalog.resolveSibling("catalog.bad"));
        Commands.Result imported = commands.json("import", captures);

        assertThat(imported.column("capture")).containsExactlyInAnyOrder(stored);
        assertThat(commands.json("steps", imported.column("run").get(0)).column("computing_ns"))
                .isEqualTo(computingNs);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void importingAndRemovingAnotherRunKeepsWhatANewCatalogDoesNotKnow(boolean emptied) throws IOException {
        Files.delete(catalog);
        if (emptied) {
            Files.createFile(catalog);
        }

        assertThat(commands.run("import", Commands.SAMPLE.resolveSibling("synthetic-graph"))
                        .status())
                .isZero();
        assertThat(commands.run("remove", "synthetic-graph").status()).isZero();

        assertThat(captures.toFile().list()).containsExactlyInAnyOrder(stored);
        assertThat(commands.json("steps", captures).column("computing_ns")).isEqualTo(computingNs);
    }
}
