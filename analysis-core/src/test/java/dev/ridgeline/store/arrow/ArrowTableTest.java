package dev.ridgeline.store.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ridgeline.model.Missing;
import dev.ridgeline.result.RidgelineException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrowTableTest {
    enum Sample implements ColumnSpec {
        TIME(Type.INT64),
        TEXT(Type.TEXT),
        INDEX(Type.INDEX),
        CODE(Type.INT8);

        private final Type type;

        Sample(Type type) {
            this.type = type;
        }

        @Override
        public Type type() {
            return type;
        }
    }

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"MAPPED,0", "MAPPED,5", "MAPPED,1030", "STREAMED,512", "STREAMED,1030"})
    void readsBackAcrossBatches(AccessMode access, int rows) throws IOException {
        try (ArrowTable<Sample> table = ArrowTable.open(write(rows), access)) {
            ArrowColumn time = table.column(Sample.TIME);
            ArrowColumn text = table.column(Sample.TEXT);
            assertThat(table.rows()).isEqualTo(rows);
            for (int row = rows - 1; row >= 0; row--) {
                assertThat(time.get(row)).isEqualTo(timeOf(row));
                assertThat(new String(text.getBytes(row), UTF_8)).isEqualTo("名" + row);
                assertThat(table.column(Sample.INDEX).getInt(row)).isEqualTo(row - 1);
                assertThat(table.column(Sample.CODE).getInt(row)).isEqualTo(row % 100);
            }
        }
    }

    @Test
    void arrowsOwnReaderSeesTheValuesAndTheNulls() throws IOException {
        List<List<String>> rows = new ArrayList<>();
        try (RootAllocator allocator = new RootAllocator();
                ArrowFileReader reader = new ArrowFileReader(FileChannel.open(write(1030)), allocator)) {
            while (reader.loadNextBatch()) {
                ValueVectorUtility.validateFull(reader.getVectorSchemaRoot());
                reader.getVectorSchemaRoot()
                        .contentToTSVString()
                        .lines()
                        .skip(1)
                        .forEach(line -> rows.add(List.of(line.split("\t"))));
            }
        }

        assertThat(rows).hasSize(1030);
        assertThat(rows.get(0)).containsExactly("null", "名0", "null", "0");
        assertThat(rows.get(1025)).containsExactly("1736412474757060765", "名1025", "1024", "25");
    }

    @ParameterizedTest
    @CsvSource({"0", "1", "64", "512", "1030"})
    void arrowsStreamReaderFindsTheSameRows(int rows) throws IOException {
        byte[] file = Files.readAllBytes(write(rows));
        int found = 0;
        try (RootAllocator allocator = new RootAllocator();
                ArrowStreamReader reader =
                        new ArrowStreamReader(new ByteArrayInputStream(file, 8, file.length - 8), allocator)) {
            assertThat(reader.getVectorSchemaRoot().getSchema())
                    .hasToString("Schema<time: Int(64, true), text: Utf8, index: Int(32, true), code: Int(8, true)>");
            while (reader.loadNextBatch()) {
                FieldVector times = reader.getVectorSchemaRoot().getVector("time");
                for (int row = 0; row < times.getValueCount(); row++) {
                    assertThat(times.getObject(row)).isEqualTo(Missing.toNull(timeOf(found++)));
                }
            }
        }
        assertThat(found).isEqualTo(rows);
    }

    @Test
    void aCutFileIsRefusedByName() throws IOException {
        Path file = write(100);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 900));

        assertThatThrownBy(() -> ArrowTable.open(file, AccessMode.MAPPED))
                .isInstanceOf(RidgelineException.class)
                .hasMessageContaining(file.toString());
    }

    private static long timeOf(int row) {
        return row % 7 == 0 ? Missing.VALUE : 1736412474757059740L + row;
    }

    private Path write(int rows) throws IOException {
        Path file = folder.resolve("sample.arrow");
        try (TableWriter<Sample> writer = new TableWriter<>(file, Sample.class, 512)) {
            for (int row = 0; row < rows; row++) {
                writer.set(Sample.TIME, timeOf(row))
                        .set(Sample.TEXT, ("名" + row).getBytes(UTF_8))
                        .set(Sample.INDEX, row - 1)
                        .set(Sample.CODE, row % 100)
                        .endRow();
            }
            writer.finish();
        }
        return file;
    }
}
