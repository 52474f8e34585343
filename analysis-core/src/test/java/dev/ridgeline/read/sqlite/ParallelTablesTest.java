package dev.ridgeline.read.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.dialect.AscendNames;
import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.job.Models;
import dev.ridgeline.testing.Imported;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParallelTablesTest {
    @Test
    void opsReadInPiecesGiveWhatTheTextExportGives(@TempDir Path folder) throws IOException {
        DdpJob job = DdpJob.shipped()
                .withRanks(1)
                .withSteps(30)
                .withModel(Models.varied(120, 1))
                .withExport(dev.ridgeline.samples.Export.BOTH);
        job.writeTo(folder.resolve("job"));

        Imported database = new Imported(folder, folder.resolve("job"));
        Imported text = new Imported(
                folder, folder.resolve("job"), ImportOptions.defaults().withSource(ImportOptions.Source.TEXT));

        assertThat(frameworkSlices(database))
                .isGreaterThan(ParallelTables.ROWS_PER_PIECE)
                .isEqualTo(frameworkSlices(text));
        assertThat(database.backward()).hasSize(30).isEqualTo(text.backward());
    }

    private static int frameworkSlices(Imported imported) {
        return imported.lanes().stream()
                .filter(lane -> lane.process().equals(AscendNames.FRAMEWORK_PROCESS))
                .flatMap(lane -> lane.rows().stream())
                .mapToInt(row -> row.end() - row.first())
                .sum();
    }
}
