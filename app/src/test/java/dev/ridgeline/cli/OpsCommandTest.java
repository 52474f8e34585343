package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All files here are synthetic. */
class OpsCommandTest {
    private static final Path RESULTS = Commands.HOME.resolve("samples/op-results/synthetic-results.csv");

    @TempDir
    Path folder;

    @Test
    void rowsHaveTheirFieldsAndTheSummaryKeepsTheStatusesApart() {
        Commands.Result result = commands().json("ops", RESULTS);
        assertThat(result.status()).isZero();
        assertThat(result.rows())
                .hasSize(33)
                .filteredOn(row -> row.get("execution_failed").asBoolean())
                .singleElement()
                .extracting(row -> Stream.of("case", "mode", "time_ns", "word", "precision", "out_of_bounds")
                        .map(key -> row.get(key).asText())
                        .toList())
                .isEqualTo(List.of("gather_tail", "dyn", "null", "100,TRAP", "NO_OUTPUT", "unknown"));
        assertThat(Stream.of("failed", "passed", "not_checked", "not_run")
                        .map(key -> result.json().at("/summary/" + key).asInt()))
                .containsExactly(3, 6, 1, 1);
        assertThat(result.json().at("/summary/chips/0/chip").asText()).isEqualTo("Ascend910B2");
        assertThat(commands().run("ops", RESULTS, "--failed").out()).isEqualTo("softmax_odd,gather_tail,top_k_wide\n");
        assertThat(commands().json("ops", RESULTS, "--by", "cause").column("cause"))
                .containsExactly("crashed", "execution_failure", "precision");
        assertThat(commands().json("ops", RESULTS, "--by", "word").column("word"))
                .containsExactly("PROFILE_CRASH", "TRAP");
    }

    @Test
    void columnsArePickedAndOrderedAndTextStaysText() throws IOException {
        Path file = write("a.csv", "remark,dyn_perf_us,testcase_name,dyn_sch_count\n=1+1,TRAP,it's; rm,7\n");
        assertThat(commands()
                        .run("ops", file, "--columns", "remark,sch_count,status", "--format", "csv")
                        .out())
                .isEqualTo("remark,sch_count,status\n'=1+1,7,failed\n");
        assertThat(commands().run("ops", file).out()).contains("-t 'it'\\''s; rm'");
        assertThat(commands().run("ops", file, "--columns", "speed").status()).isEqualTo(2);
    }

    @Test
    void ratiosNeedBothTimesAndALaterRowCounts() throws IOException {
        Commands.Result result = commands()
                .json(
                        "ops",
                        write(
                                "a.csv",
                                "testcase_name,dyn_perf_us,cst_perf_us,bin_perf_us\na,9,9,9\na,2,1,BIN_OFF\nb,8,1,4\nc,0.0,1,1\n"),
                        "--by",
                        "case");
        assertThat(result.column("dyn_over_cst")).containsExactly("2.0", "8.0", "null");
        assertThat(result.json().at("/summary/dyn_over_cst").asDouble()).isCloseTo(4, within(1e-9));
        assertThat(result.json().at("/summary/bin_over_dyn").asDouble()).isCloseTo(0.5, within(1e-9));
        assertThat(result.err()).contains("repeats case names in 1 row");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "100,PASS|105.001,PASS|slower|4",
                "100,PASS|105,PASS|unchanged|0",
                "2,PASS|2.5,PASS|unchanged|0",
                "100,PASS|94.9,PASS|faster|0",
                "100,PASS|95,PASS|unchanged|0",
                "9,PASS|TRAP,NO_OUTPUT|newly_failing|4",
                "9,PASS|5,FAIL|newly_failing|4",
                "1,FAIL|9,PASS|fixed|0",
                "9,FAIL|9,SUPPRESSED|status_changed|0",
                "TRAP,|DYN_OFF,|status_changed|0",
                "9,PASS|DYN_OPERATOR_NOT_FOUND,|status_changed|0",
                "9,PASS|OK,PASS|status_changed|0",
                "TRAP,|TIMEOUT,|still_failing|0"
            })
    void aChangeMustExceedBothThresholds(String before, String now, String verdict, int status) throws IOException {
        String header = "testcase_name,dyn_perf_us,dyn_precision\na,";
        Commands.Result result = commands()
                .json(
                        "ops",
                        write("new.csv", header + now + "\nb,1,\n"),
                        "--baseline",
                        write("old.csv", header + before + "\nc,1,\n"));
        assertThat(result.column("verdict")).containsExactlyInAnyOrder(verdict, "added", "removed");
        assertThat(result.status()).isEqualTo(status);
    }

    @Test
    void likelyCausesAreNamedAndUnlikeFilesAreWarnedOf() throws IOException {
        Path old = RESULTS.resolveSibling("synthetic-baseline.csv");
        Commands.Result result =
                commands().json("ops", RESULTS, "--baseline", old, "--operator", "Conv2DBackpropFilter");
        assertThat(result.rows().get(0).get("likely_causes"))
                .map(JsonNode::asText)
                .containsExactly("tiling key 17 → 9223372036854775841", "blocks 24 → 16");
        assertThat(commands()
                        .run("ops", RESULTS, "--baseline", old, "--case", "conv", "--threshold", "20%")
                        .status())
                .isZero();
        assertThat(commands()
                        .run(
                                "ops",
                                RESULTS,
                                "--baseline",
                                write("b.csv", Files.readString(old).replace("910B2", "910B4")))
                        .err())
                .contains("chip, shapes or types differ");
        assertThat(commands()
                        .run("ops", RESULTS, "--baseline", write("b.csv", "testcase_name,dyn_perf_us\nx,1\n"))
                        .status())
                .isOne();
    }

    @Test
    void aGateThatSawNothingOrOnlyPartDoesNotPass() throws IOException {
        Path cut = write("cut.csv", Files.readString(RESULTS).substring(0, 2_000));
        assertThat(commands().run("ops", cut, "--baseline", RESULTS).status()).isEqualTo(3);
        assertThat(commands()
                        .run("ops", RESULTS, "--baseline", RESULTS, "--mode", "dynamic")
                        .status())
                .isEqualTo(2);
        assertThat(commands()
                        .run("ops", RESULTS, "--baseline", RESULTS, "--case", "nothing")
                        .status())
                .isOne();
        assertThat(commands()
                        .run("ops", write("a.csv", "dyn_perf_us\nTRAP\n"), "--failed")
                        .status())
                .isOne();
        assertThat(commands().run("steps", RESULTS).err()).contains("ridgeline ops");
    }

    @Test
    void casesFindTheirKernelsByNameOrByOperatorAndInputs() throws IOException {
        write("model/op_summary_1.csv", """
            Op Name,OP Type,Task Start Time(us),Task Duration(us),Input Shapes,Input Data Types
            k1,MatMulV3,100,10,"8,4;4,2;",FLOAT16;FLOAT16;DT_UNDEFINED
            k2,MatMulV3,200,20,"8,4;4,2;",FLOAT16;FLOAT16;DT_UNDEFINED
            k3,MatMulV3,300,70,"8,4;4,2;",FLOAT;FLOAT;DT_UNDEFINED
            dyn_op_e,Add,400,3,5,FLOAT
            """);
        Commands.Result result = commands().json("ops", write("a.csv", """
            testcase_name,op_name,dyn_kernel_name,dyn_perf_us,input_shapes,input_dtypes
            a,mat_mul_v3,x,5,"((8, 4), (4, 2), None)","('float16',)"
            b,mat_mul_v3,x,5,"((8, 4), (4, 2))",
            c,mat_mul_v3,x,5,"((9, 4), (4, 2))",float16
            d,mat_mul_v3,x,5,,
            e,other,dyn_op_e,2,"((5,),)",float32
            f,other,dyn_op_e,2,"((6,),)",float32
            """), "--profile", folder.resolve("model"));
        assertThat(result.column("match"))
                .containsExactly(
                        "shapes_and_types", "shapes", "null", "operator", "kernel_name", "name_but_other_inputs");
        assertThat(result.column("in_model_ns")).containsExactly("15000", "33333", "null", "33333", "3000", "3000");
        assertThat(result.column("approximate")).containsExactly("true", "true", "null", "true", "false", "true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"alexnet-ddp-db", "alexnet-ddp-text"})
    void aRealCapturesKernelsAreFoundByTheirInputs(String capture) throws IOException {
        Path file = write(
                "a.csv",
                "testcase_name,op_name,dyn_perf_us,input_shapes,input_dtypes\n"
                        + "a,tensor_move,5,\"((4096, 9216),)\",float32\nb,tensor_move,5,\"((4096, 9216),)\",int8\n");
        assertThat(commands()
                        .json("ops", file, "--profile", Commands.realCapture(capture))
                        .column("match"))
                .containsExactly("shapes_and_types", "null");
    }

    @Test
    void aCasesRawProfileIsFoundAndImported() throws IOException {
        write("msprof/op/a/const/PROF_1/mindstudio_profiler_output/task_time_1.csv", """
            Device_id,kernel_name,kernel_type,stream_id,task_id,task_time(us),task_start(us),task_stop(us)
            0,N/A,PROFILING_ENABLE,1,3,0.020,100.000,100.020
            0,cst_op_a,KERNEL_AIVEC,2,4,2.500,200.000,202.500
            """);
        Path file = write("out/a.csv", "testcase_name,cst_perf_us\na,2.5\n../op/a,1\n");
        assertThat(commands().json("ops", file).column("raw_profile"))
                .containsExactly(folder.resolve("msprof/op/a/const").toString(), "null");
        assertThat(commands().run("ops", file, "--open", "a").err()).contains("imported as a-const", "needs a display");
        assertThat(commands().json("kernels", "a-const").column("total_ns")).containsExactly("2500");
    }

    private Commands commands() {
        return new Commands(folder.resolve("workspace"));
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
