package dev.ridgeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingTest {
    private static final String HEADER =
            "Device_id,Stream ID,Op Name,OP Type,Task Type,Task Start Time(us),Task Duration(us)\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "GBK,false", "UTF-16LE,true", "UTF-16BE,true", "UTF-16LE,false"})
    void theEncodingsThatSpreadsheetsSaveAreDetected(String encoding, boolean byteOrderMark) throws IOException {
        Commands.Result result = kernels(((byteOrderMark ? "\ufeff" : "") + table("矩阵乘法")).getBytes(encoding));

        assertThat(result.column("type")).containsExactly("矩阵乘法");
        assertThat(result.out()).doesNotContain("undecodable_bytes");
    }

    @Test
    void oneBadByteSpoilsOneNameAndIsReported() throws IOException {
        byte[] bytes = (table("矩阵乘法") + "0,1,op,x~,AI_CORE,9000,1\n").getBytes(UTF_8);
        bytes[bytes.length - ",AI_CORE,9000,1\n".length() - 1] = (byte) 0xff;

        Commands.Result result = kernels(bytes);

        assertThat(result.column("type")).containsExactly("矩阵乘法", "x\ufffd");
        assertThat(result.json().get("warnings").toString()).contains("undecodable_bytes", "UTF-8", "--encoding");
    }

    @Test
    void theOptionSettlesWhatCannotBeDetected() throws IOException {
        assertThat(kernels(table("Größe").getBytes("windows-1252"), "--encoding", "cp1252")
                        .column("type"))
                .containsExactly("Größe");
    }

    @Test
    void aWrongEncodingIsNamedWithTheOption() throws IOException {
        assertThat(kernels(table("a").getBytes(UTF_8), "--encoding", "UTF-16LE").err())
                .contains("UTF-16LE", "--encoding");
        assertThat(kernels(table("a").getBytes(UTF_8), "--encoding", "none"))
                .matches(result -> result.status() == 2 && result.err().contains("none"));
    }

    private static String table(String type) {
        return HEADER
                + IntStream.range(0, 12)
                        .mapToObj(row -> "0,1,op,%s,AI_CORE,%d,5\n".formatted(type, 1000 + 10 * row))
                        .collect(Collectors.joining());
    }

    private Commands.Result kernels(byte[] table, String... options) throws IOException {
        Path file = Files.write(Files.createTempDirectory(folder, "job").resolve("op_summary_1.csv"), table);
        return new Commands(folder.resolve("workspace"))
                .json(Stream.concat(Stream.of("kernels", file), Stream.of(options))
                        .toArray());
    }
}
