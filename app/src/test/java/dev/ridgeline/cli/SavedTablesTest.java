package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Synthetic tables in the forms that people and spreadsheets give them. Each reads as the clean one, or the cause is named. */
class SavedTablesTest {
    private static final String CASES =
            "testcase_name,dyn_perf_us,cst_perf_us,dyn_precision,cst_precision,memory_oob_status\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"PASS", "pass", "Pass.", "ＰＡＳＳ", "N/A", "-"})
    void aCaseDoesNotFailByTheSpellingOfItsStatus(String status) throws IOException {
        Commands.Result result = ask("ops", "results.csv", CASES + "a,4,2,100%,100%," + status + "\n");

        assertThat(result.column("status")).containsExactly("passed", "passed");
        assertThat(codesOf(result)).isEmpty();
    }

    @Test
    void aStatusThatTheKitDoesNotWriteIsNamed() throws IOException {
        Commands.Result result = ask("ops", "results.csv", CASES + "a,4,2,100%,100%,bestanden\n");

        assertThat(result.column("status")).containsOnly("failed");
        assertThat(result.json().at("/warnings/0/message").asText()).contains("memory_oob_status", "bestanden");
    }

    @Test
    void missingTimesFailedRunsAndTotalsEnterNoMean() throws IOException {
        JsonNode summary = ask("ops", "results.csv", CASES + """
    a,4,2,100%,100%,PASS
    missing,N/A,2,100%,100%,PASS
    failed,900,2,100%,100%,FAIL
    Total,904,6,,,
    """).json().get("summary");

        assertThat(summary.get("cases").asInt()).isEqualTo(3);
        assertThat(summary.get("dyn_over_cst").asDouble()).isCloseTo(2, withinPercentage(0.001));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Total", "合计", "mean", "Grand Total:"})
    void aTotalsRowIsNoStep(String label) throws IOException {
        Commands.Result result = ask("steps", "step_trace_time.csv", """
    Step,Computing,Communication(Not Overlapped),Overlapped,Communication,Free,Stage,Bubble
    3,35,0,0,0,15,50,0
    4,34,0,0,0,16,50,0
    %s,69,0,0,0,31,100,0
    """.formatted(label));

        assertThat(result.column("step")).containsExactly("3", "4");
        assertThat(codesOf(result)).contains("summary_row");
    }

    @Test
    void anUnlabelledSumIsNoGradientAndPastedRowsCountOnce() throws IOException {
        String list = "name,bytes,ready_ms\na,4000,1\nb,8000,2\n";
        String kernels = "Add,10,5\nAdd,20,5\n";

        assertThat(plan(list + ",12000,3\n").rows()).isEqualTo(plan(list).rows());
        assertThat(ask("kernels", "kernel_details.csv", "Name,Start Time(us),Duration(us)\n" + kernels + kernels)
                        .column("count"))
                .containsExactly("2");
    }

    @Test
    void aKernelTableCutBetweenTwoRowsBlamesNoOtherRank() throws IOException {
        for (int rank = 0; rank < 2; rank++) {
            Path capture = Files.createDirectories(folder.resolve("job/rank" + rank));
            Files.writeString(capture.resolve("profiler_info_" + rank + ".json"), "{}");
            Files.writeString(
                    capture.resolve("kernel_details.csv"),
                    IntStream.range(0, rank == 0 ? 100 : 60)
                            .mapToObj(row -> "Add," + 100 * row + ",90\n")
                            .collect(Collectors.joining("", "Name,Start Time(us),Duration(us)\n", "")));
        }

        Commands.Result findings = commands().json("findings", folder.resolve("job"));

        assertThat(findings.rows())
                .filteredOn(row -> row.get("status").asText().equals("found"))
                .map(row -> row.get("rule").asText())
                .containsExactly("incomplete_data");
        assertThat(codesOf(findings)).contains("steps_cut");
    }

    @Test
    void millisecondsInReadyNsAreNamedAndReadyMsTakesThem() throws IOException {
        String rows = "\n40000000,0.15\n40000000,1.25\n40000000,5.4\n";

        assertThat(codesOf(plan("bytes,ready_ns" + rows))).contains("unit_doubtful");
        assertThat(plan("bytes,ready_ms" + rows).rows())
                .isEqualTo(plan("bytes,ready_ns\n40000000,150000\n40000000,1250000\n40000000,5400000\n")
                        .rows());
    }

    @Test
    void eachGroupGetsItsOwnSettingHoweverItIsSpelled() throws IOException {
        Commands.Result result = plan(
                "bytes,ready_ms,group\n1000,10,ep\n1000,20,ep\n1000,30,dp\n1000,40,DP\n1000,50,dp\n",
                "--target",
                "hccl-index");

        assertThat(result.json().get("setting").asText().lines().filter(line -> line.contains("group=")))
                .satisfiesExactly(
                        first -> assertThat(first).endsWith("1], group=\"ep\")"),
                        second -> assertThat(second).endsWith("2], group=\"dp\")"));
        assertThat(codesOf(result)).contains("group_spelling");
    }

    @Test
    void limitsAreNamedInOurOwnWords() throws IOException {
        assertThat(plan("bytes,ready_ns\n" + "4,1\n".repeat(1_000_100)).err()).contains("limit of 1,000,000 rows");
        assertThat(ask("ops", "results.csv", CASES + "a\n".repeat(500_100)).err())
                .contains("limit of 500,000 rows");
        assertThat(plan("bytes,ready_ns,name\n4,1," + "x".repeat(5_000_000) + "\n")
                        .err())
                .contains("line 2", "4,194,304 characters")
                .doesNotContain("StreamReadConstraints");
        assertThat(plan(
                                "bytes,ready_ns\n4,1\n",
                                "--topology",
                                Files.writeString(folder.resolve("deep.json"), "[".repeat(2000)))
                        .err())
                .contains("deep.json", "1,000")
                .doesNotContain("StreamReadConstraints");
    }

    @Test
    void aTypedTopologyMayHaveCommentsAndATrailingComma() throws IOException {
        Path typed = Files.writeString(
                folder.resolve("typed.json"), "{\"levels\": [{\"ranks\": 8}, // a server\n{\"ranks\": 4},]}");
        Path clean = Files.writeString(folder.resolve("clean.json"), "{\"levels\": [{\"ranks\": 8}, {\"ranks\": 4}]}");
        String list = "bytes,ready_ms\n4000,1\n";

        assertThat(plan(list, "--topology", typed).rows())
                .isNotEmpty()
                .isEqualTo(plan(list, "--topology", clean).rows());
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "markdown"})
    void aFilesOwnHeadingStaysText(String format) throws IOException {
        String heading = "re\u001b[31m|<b>mark";
        Path file =
                Files.writeString(folder.resolve("results.csv"), "testcase_name,dyn_perf_us," + heading + "\na,4,x\n");

        String out = commands()
                .run("ops", file, "--columns", "case," + heading, "--format", format)
                .out();

        assertThat(out).contains("mark").doesNotContain("\u001b", format.equals("markdown") ? "|<b>" : "\u001b");
    }

    private Commands.Result plan(String list, Object... options) throws IOException {
        Path file = Files.writeString(folder.resolve("list.csv"), list);
        return commands()
                .json(Stream.concat(Stream.of("fusion", "--gradients", file), Arrays.stream(options))
                        .toArray());
    }

    private Commands.Result ask(String command, String name, String content) throws IOException {
        return commands().json(command, Files.writeString(folder.resolve(name), content));
    }

    private static List<String> codesOf(Commands.Result result) {
        return result.json().get("warnings").findValuesAsText("code");
    }

    private Commands commands() {
        return new Commands(folder.resolve("workspace"));
    }
}
