package dev.ridgeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.samples.Export;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Imported;
import dev.ridgeline.timeline.SliceDetail;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** CSV files as spreadsheets save them, and databases in the states that users find them in. */
class DamagedTablesTest {
    private static final String TABLE = """
            Step Id,Name,Type,Accelerator Core,Start Time(us),Duration(us),Input Shapes
            7,矩阵乘,MatMul,AI_CORE,1736412474730135.222\t,1055.161,\"""32;3\"""
            7,hcom_allReduce__271_0_1,hcom_allReduce_,HCCL,1736412474731000.001\t,500.5,N/A
            """;
    private static final String DATABASE = "ascend_pytorch_profiler_0.db";

    @TempDir
    Path folder;

    static Stream<Arguments> savings() {
        String semicolons = TABLE.replace(',', ';').replace('.', ',');
        return Stream.of(
                Arguments.of("as written", TABLE, "UTF-8"),
                Arguments.of("semicolons and decimal commas", semicolons, "UTF-8"),
                Arguments.of("grouped thousands", semicolons.replace("1055,161", "1.055,161"), "UTF-8"),
                Arguments.of("quoted thousands", TABLE.replace("1055.161", "\"1,055.161\""), "UTF-8"),
                Arguments.of(
                        "tabs in UTF-16", "\uFEFF" + TABLE.replace("\t", "").replace(',', '\t'), "UTF-16LE"),
                Arguments.of(
                        "other letter case",
                        TABLE.replace("Start Time(us)", "START TIME (US)")
                                .replace("Name", "name")
                                .replace("HCCL", "hccl"),
                        "UTF-8"),
                Arguments.of("empty rows", TABLE.replace("\n", "\n\n,,,,,,\n"), "UTF-8"),
                Arguments.of("a title", "sep=,\nKernels of \"my\" job,,\n\n" + TABLE, "UTF-8"),
                Arguments.of("GBK with CRLF", TABLE.replace("\n", "\r\n"), "GBK"),
                Arguments.of("a byte order mark and no last line end", "\uFEFF" + TABLE.strip(), "UTF-8"),
                Arguments.of("steps as decimals", TABLE.replace("\n7,", "\n7.0,"), "UTF-8"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("savings")
    void aSavedTableGivesTheSameFigures(String name, String content, String charset) throws IOException {
        Imported imported = importTable(content, charset);

        assertThat(imported.only().status()).as(imported.only().message()).isEqualTo(ImportStatus.IMPORTED);
        assertThat(imported.ask(Ridgeline::steps).rows())
                .map(
                        StepRow::step,
                        row -> row.figures().computingNs(),
                        row -> row.figures().overlappedNs())
                .containsExactly(tuple("7", 1_055_161L, 190_382L));
        assertThat(imported.slices())
                .map(
                        SliceDetail::name,
                        slice -> slice.task().operatorType(),
                        slice -> slice.task().shapes())
                .contains(tuple("矩阵乘", "MatMul", "32;3"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1736412474731000.001|1.69512E+15|Start Time(us)|scientific",
                "500.5|soon|Duration(us)|not a number",
                "500.5|\"1,500\"|Duration(us)|decimal comma"
            })
    void aRuinedCellIsRefusedByName(String cell, String ruined, String column, String cause) throws IOException {
        CaptureImport row = importTable(TABLE.replace(cell, ruined), "UTF-8").only();

        assertThat(row.status()).isEqualTo(ImportStatus.FAILED);
        assertThat(row.message()).contains("kernel_details.csv, line 3", column, ruined.replace("\"", ""), cause);
    }

    @Test
    void aCutRowIsNotTakenForAWholeOne() throws IOException {
        CaptureImport row =
                importTable(TABLE.substring(0, TABLE.indexOf("0.5,")), "UTF-8").only();

        assertThat(List.of(row.status(), row.kernels(), row.collectives()))
                .containsExactly(ImportStatus.PARTIAL, 1L, 0L);
    }

    @Test
    void aDamagedSideFileCostsOnlyWhatItAdds() throws IOException {
        Path output = Captures.output(folder, Captures.SMALL, Export.TEXT);
        Imported clean = new Imported(folder, output);
        Files.writeString(output.resolve("communication.json"), "{\"step10\": [}");
        Files.writeString(output.resolve("kernel_details.csv"), "nothing");

        Imported damaged = new Imported(folder, output);

        assertThat(damaged.backward()).isEqualTo(clean.backward());
        assertThat(damaged.only().message())
                .contains("without operator types", "kernel_details.csv", "without transit", "communication.json");
    }

    @Test
    void rowsThatAreStillInTheLogAreReadAndNothingAppearsBeside() throws Exception {
        Path output = Captures.output(folder, Captures.SMALL, Export.DB);
        long collectives = new Imported(folder, output).only().collectives();
        Captures.sql(output.resolve(DATABASE), "PRAGMA journal_mode = WAL");
        List<Path> before = Captures.filesUnder(output);

        assertThat(new Imported(folder, output).only().collectives()).isEqualTo(collectives);
        assertThat(Captures.filesUnder(output)).isEqualTo(before);
        try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + output.resolve(DATABASE))) {
            writer.createStatement()
                    .execute("DELETE FROM COMMUNICATION_OP WHERE rowid = (SELECT max(rowid) FROM COMMUNICATION_OP)");
            assertThat(new Imported(folder, output).only().collectives()).isEqualTo(collectives - 1);
        }
    }

    @Test
    void aLockedOrCutDatabaseSaysSo() throws Exception {
        Path database = Captures.output(folder, Captures.SMALL, Export.DB).resolve(DATABASE);
        try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + database)) {
            writer.createStatement().execute("BEGIN EXCLUSIVE");
            assertThat(new Imported(folder, database).only().message()).contains(DATABASE, "locked");
        }
        Files.write(database, Arrays.copyOf(Files.readAllBytes(database), 9000));

        assertThat(new Imported(folder, database).only().message()).contains(DATABASE, "corrupt");
    }

    @Test
    void aCorruptDatabaseGivesWayToTheTextBesideIt() throws IOException {
        Path output = Captures.output(folder, Captures.SMALL, Export.BOTH);
        Files.writeString(output.resolve(DATABASE), "gone");

        CaptureImport row = new Imported(folder, output).only();

        assertThat(row.format()).isEqualTo("torch_npu_text");
        assertThat(row.message()).contains("is not a SQLite database");
    }

    @Test
    void swappedShapeColumnsAndMissingTablesAreTakenInStride() throws Exception {
        Path output = Captures.output(folder, Captures.SMALL, Export.DB);
        Imported clean = new Imported(folder, output);
        Captures.sql(
                output.resolve(DATABASE),
                "UPDATE PYTORCH_API SET inputShapes = inputDtypes, inputDtypes = inputShapes",
                "DROP TABLE ENUM_HCCL_DATA_TYPE",
                "DROP TABLE STEP_TIME",
                "ALTER TABLE COMPUTE_TASK_INFO DROP COLUMN inputFormats",
                "ALTER TABLE TASK ADD COLUMN depth INTEGER");

        assertThat(new Imported(folder, output).backward()).isEqualTo(clean.backward());
    }

    private Imported importTable(String content, String charset) throws IOException {
        Path capture = Files.createTempDirectory(folder, "capture");
        Files.writeString(capture.resolve("kernel_details.csv"), content, Charset.forName(charset));
        return new Imported(folder, capture);
    }
}
