package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportCommandTest {
    @TempDir
    Path folder;

    private Commands commands;
    private Path trace;

    @BeforeEach
    void writeATraceWithCrossingSlices() throws IOException {
        commands = new Commands(folder.resolve("workspace"));
        trace = Files.writeString(folder.resolve("trace.json"), """
                [{"ph":"X","name":"first","pid":1,"tid":1,"ts":"1736412474757059.740","dur":1},
                {"ph":"X","name":"=cmd()","pid":1,"tid":1,"ts":"1736412474757069.741","dur":10.001,"args":{"a":[0.10000000000000000001,NaN]}},
                {"ph":"X","name":"crosses","pid":1,"tid":1,"ts":"1736412474757074.743","dur":10},
                {"ph":"X","name":"late","pid":1,"tid":2,"ts":"1736412474757159.740","dur":1},
                {"ph":"s","id":1,"cat":"c","pid":1,"tid":1,"ts":"1736412474757069.741"},
                {"ph":"f","id":1,"cat":"c","pid":1,"tid":1,"ts":"1736412474757074.743"},
                {"ph":"C","name":"memory","pid":1,"ts":"1736412474757060","args":{"value":7}}]""");
    }

    @Test
    void jsonIsExactAsDoublesAndNoSliceCrossesAnotherOnItsTrack() {
        Commands.Result result = commands.run("export", trace, "--from", "12us", "--to", "0.05ms");

        Map<String, List<JsonNode>> events = result.json()
                .get("traceEvents")
                .valueStream()
                .collect(Collectors.groupingBy(event -> event.get("ph").asText()));
        assertThat(events.get("X"))
                .map(
                        event -> event.get("name").asText(),
                        event -> event.get("ts").asDouble(),
                        event -> event.get("dur").asDouble())
                .containsExactly(tuple("=cmd()", 10.001, 10.001), tuple("crosses", 15.003, 10.0));
        assertThat(events.get("X")).map(event -> event.get("tid")).doesNotHaveDuplicates();
        assertThat(events.get("f").get(0).get("tid"))
                .isEqualTo(events.get("X").get(1).get("tid"));
        assertThat(events.get("C").get(0).toString()).contains("\"ts\":12.0", "\"value\":7.0");
        assertThat(result.out()).contains("[0.10000000000000000001,\"NaN\"]", "\"origin_ns\":\"1736412474757059740\"");
    }

    @Test
    void csvKeepsTextAsTextAndArrowOpensInArrowsOwnReader() throws IOException {
        assertThat(commands.run("export", trace, "--format", "csv").out().lines())
                .hasSize(5)
                .anyMatch(line -> line.contains(",'=cmd(),other,10001,10001,10001,"));

        Path file = folder.resolve("window.arrow");
        assertThat(commands.run("export", trace, "--from", "50us", "-o", file).status())
                .isZero();
        try (RootAllocator allocator = new RootAllocator();
                ArrowFileReader reader = new ArrowFileReader(FileChannel.open(file), allocator)) {
            reader.loadNextBatch();
            assertThat(reader.getVectorSchemaRoot().contentToTSVString().lines())
                    .hasSize(2)
                    .last()
                    .asString()
                    .contains("null\tnull\tProcess 1\tThread 2\tlate\tother\t100000\t1000");
        }
    }

    @Test
    void aWholeRankImportsAgainWithAllItsSlices() {
        Path file = folder.resolve("again.json");
        commands.run("export", Commands.SAMPLE, "--rank", 1, "-o", file);

        assertThat(commands.json("import", file).column("slices"))
                .isEqualTo(commands.json("import", Commands.SAMPLE, "--rank", 1).column("slices"));
        assertThat(commands.run("export", Commands.SAMPLE, "--step", 12).out())
                .contains("rank 3: Ascend Hardware", "ProfilerStep#12")
                .doesNotContain("ProfilerStep#10", "ProfilerStep#14");
    }

    @Test
    void whatCannotBeDoneIsSaid() {
        assertThat(Stream.of(
                                List.of("--from", "soon"),
                                List.of("--from", "2ms", "--to", "1ms"),
                                List.of("--format", "arrow"),
                                List.of("-o", folder.resolve("a.parquet").toString()))
                        .map(options -> commands.run(Stream.concat(Stream.of("export", trace), options.stream())
                                        .toArray())
                                .status()))
                .containsOnly(2);
        assertThat(commands.run("export", trace, "--rank", 5).err()).contains("nothing for the chosen ranks");
        assertThat(commands.run("export", trace, "--step", 5).err()).contains("none of the chosen steps");
        assertThat(commands.run("export", trace, "--from", "9s").err())
                .contains("No slice lies in that window (9.000 s to the end)");
        assertThat(commands.run("export", trace, "-o", folder.resolve("no/where.json"))
                        .err())
                .contains("where.json cannot be written", "folder does not exist");
    }
}
