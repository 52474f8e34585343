package dev.ridgeline.read.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.ridgeline.io.Progress;
import dev.ridgeline.model.ops.CheckResult;
import dev.ridgeline.model.ops.OpCase;
import dev.ridgeline.model.ops.OpOutcome;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpResultFile;
import dev.ridgeline.model.ops.OpStatus;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Warning;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** All files here are synthetic. */
class OpResultReaderTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "12.345|12345|TIMED",
                "100|100000|TIMED",
                "1.2E+03|1200000|TIMED",
                "0.0||NOT_MEASURED",
                "-3||NOT_MEASURED",
                "NaN||UNREPORTED",
                "OK||UNTIMED",
                "OK,OK,OK||UNTIMED",
                "UNKNOWN||NOT_MEASURED",
                "100,TRAP||EXECUTION_FAILURE",
                "OK,TRAP||EXECUTION_FAILURE",
                "100,200,300||NOT_MEASURED",
                "TRAPPED||NOT_MEASURED",
                "N/A||UNREPORTED",
                "''||UNREPORTED",
                "SOMETHING_NEW||NOT_MEASURED"
            })
    void aPerfCellIsATimeOnlyIfItIsANumberAboveZero(String cell, Long timeNs, OpOutcome outcome) throws IOException {
        OpResult result = only("testcase_name,dyn_perf_us\na,\"" + cell + "\"\n");
        assertThat(result).extracting(OpResult::timeNs, OpResult::outcome).containsExactly(timeNs, outcome);
        assertThat(result.word()).isEqualTo(timeNs != null || outcome == OpOutcome.UNREPORTED ? "" : cell);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "EXECUTION_FAILURE|FAILED|RTS_BINARY_FAILURE;RTS_FUNCTION_FAILURE;LAUNCH_FAILED;TRAP;AIC_ERROR;VEC_ERROR;TIMEOUT;UNKNOWN_RTS_ERROR",
                "NOT_RUN|NOT_RUN|DYN_OFF;CST_OFF;BIN_OFF;STC_OFF;BIN_UNSUPPORTED;DYN_OPERATOR_NOT_FOUND;SUPPRESSED;DYN_INPUT_MISSING;SUCC;PASS",
                "BUILD_FAILURE|FAILED|DYN_COMPILE_FAILURE;DYN_COMPILE_TIMEOUT;"
                        + "CST_OPERATOR_BUILD_LOST;COMPILE_FAILURE;MANUAL_COMPILE_FAILURE;BINARY_MATCH_FAILURE",
                "BUILD_FAILURE|FAILED|OPTILING_FAILURE;TILING_PARSE_FAILURE;INVALID_TILING;Crashed at stage compile",
                "ENDED_EARLY|FAILED|INPUT_GEN_FAILURE;OUTPUT_GEN_FAILURE;TOLERANCE_INVALID;MANUAL_DATA_READ_FAILURE: no file;MANUAL_DATA_PREPARE_FAILURE: full",
                "CRASHED|FAILED|PROFILE_CRASH;FAILURE"
            })
    void everyWordHasItsClassInEveryNumericColumn(OpOutcome outcome, OpStatus status, String words) throws IOException {
        for (String word : words.split(";")) {
            OpResult result = only(
                    "testcase_name,dyn_block_dim,dyn_perf_us,dyn_compile_s,dyn_tiling_key\na,%1$s,%1$s,%1$s,%1$s (%1$s)\n"
                            .formatted(word));
            assertThat(result)
                    .as(word)
                    .extracting(OpResult::outcome, OpResult::status, OpResult::timeNs, OpResult::build)
                    .containsExactly(outcome, status, null, new OpResult.Build("", null, null, "", null));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "5.0,PASS,100%,PASS,OK|PASSED|OK|OK",
                "5.0,PASS,\"99.98%,PASS\",PASS,UNKNOWN|PASSED|OK|UNKNOWN",
                "5.0,PASS,99.98%,FAIL,|FAILED|FAIL|UNKNOWN",
                "5.0,PASS,\"PASS,FAIL\",FAIL,OK|FAILED|FAIL|OK",
                "5.0,PASS,PASS,PASS,\"OK,FAIL\"|FAILED|OK|FAIL",
                "5.0,PASS,PASS,PASS,FAILED|PASSED|OK|UNKNOWN",
                "5.0,PASS,SUPPRESSED,PASS,OK|NOT_CHECKED|UNKNOWN|OK",
                "5.0,PASS,NO_OUTPUT,FAIL,UNKNOWN|FAILED|FAIL|UNKNOWN",
                "5.0,PASS,GOLDEN_FAILURE,FAIL,OK|FAILED|FAIL|OK",
                "5.0,PASS,COMPARE_FAILURE,COMPARE_FAILURE,OK|FAILED|FAIL|OK",
                "5.0,PASS,UNKNOWN,FAIL,OK|FAILED|UNKNOWN|OK",
                "5.0,PASS,99%,,OK|NOT_CHECKED|UNKNOWN|OK",
                "UNKNOWN,PASS,PASS,PASS,OK|PASSED|OK|OK",
                "UNKNOWN,FAIL,PASS,PASS,OK|FAILED|OK|OK",
                "0.0,FAIL,PASS,PASS,OK|FAILED|OK|OK",
                "\"OK,OK\",PASS,PASS,PASS,OK|PASSED|OK|OK",
                "DYN_OPERATOR_NOT_FOUND,PASS,DYN_OPERATOR_NOT_FOUND,PASS,UNKNOWN|NOT_RUN|UNKNOWN|UNKNOWN",
                "SUCC,COMPILE_ONLY,SUCC,COMPILE_ONLY,UNKNOWN|NOT_RUN|UNKNOWN|UNKNOWN",
                "PASS,PASS,MANUAL_DATA_PREPARED,PASS,UNKNOWN|NOT_RUN|UNKNOWN|UNKNOWN",
                "BAD_SHAPE,BAD_SHAPE,BAD_SHAPE,BAD_SHAPE,UNKNOWN|FAILED|UNKNOWN|UNKNOWN"
            })
    void theStatusRules(String cells, OpStatus status, CheckResult precision, CheckResult bounds) throws IOException {
        assertThat(only("dyn_perf_us,perf_status,dyn_precision,precision_status,dyn_oob_result\n" + cells + "\n"))
                .extracting(OpResult::status, OpResult::precisionCheck, OpResult::bounds)
                .containsExactly(status, precision, bounds);
    }

    @Test
    void aFailedPrecisionGoesToTheModeThatTheMetricsNameOrElseToAllBelow100() throws IOException {
        assertThat(read("""
            testcase_name,dyn_precision,cst_precision,bin_precision,precision_status,precision_metrics
            a,99.9%,97%,100.0%,FAIL,
            b,99.9%,97%,BIN_OFF,FAIL,"{'dyn': {0: {'pass': False, 'mere': np.float32(0.1)}}, 'cst': {0: {'pass': True, 'reason': 'a, b: c'}}}"
            """).results())
                .extracting(OpResult::status)
                .containsExactly(
                        OpStatus.FAILED,
                        OpStatus.FAILED,
                        OpStatus.PASSED,
                        OpStatus.FAILED,
                        OpStatus.PASSED,
                        OpStatus.NOT_RUN);
    }

    @Test
    void anySubsetOfColumnsWillDo() throws IOException {
        assertThat(only("testcase_name,dyn_compile_s\na,DYN_COMPILE_TIMEOUT\n"))
                .extracting(OpResult::status, OpResult::word)
                .containsExactly(OpStatus.FAILED, "DYN_COMPILE_TIMEOUT");
        assertThat(only("cst_perf_us,cst_perf_status\n2.0,FAIL\n").status()).isEqualTo(OpStatus.FAILED);
        assertThat(only("dyn_perf_us,perf_status\n\"12,345\",PASS\n").outcome()).isEqualTo(OpOutcome.UNTIMED);
        assertThat(only("cst_perf_us\n3.5\n"))
                .extracting(
                        OpResult::mode, OpResult::timeNs, result -> result.of().title())
                .containsExactly("cst", 3500L, "line 2");
        assertThat(only("precision_status,testcase_name\nFAIL,a\n"))
                .extracting(OpResult::mode, OpResult::cause)
                .containsExactly("", OpResult.Cause.CASE_STATUS);
        assertThat(only("testcase_name,dyn_perf_us,deterministic_status,golden_device_perf_us\na,2.0,FAIL,----\n")
                        .status())
                .isEqualTo(OpStatus.FAILED);
        assertThat(read("testcase_name,api_name,api_perf_us,op_perf_us\na,aclnnAdd,9.5,2.0\n")
                        .results())
                .extracting(OpResult::mode, OpResult::timeNs)
                .containsExactly(tuple("api", 9500L), tuple("op", 2000L));
    }

    @Test
    void theFiguresOfABuild() throws IOException {
        OpResult result = only("""
            testcase_name,dyn_kernel_name,dyn_block_dim,dyn_perf_us,dyn_compile_s,dyn_tiling_key,\
            dyn_tiling_time_us,data_input_size_b,data_output_size_b,input_shapes,input_dtypes
            a,dyn_op_a,2.5,2.5,1.25,18446744073709551615 (0xffffffffffffffff),"[90.0, 2.0, 3.0,\
             7.5]",3000,2000,"((128, 1024), None, (1,))","('float16', None, 'float')"
            """);
        assertThat(result.build())
                .isEqualTo(new OpResult.Build(null, 0L, 1_250_000_000L, "18446744073709551615", 3000L));
        assertThat(result.kernel()).isEqualTo("dyn_op_a");
        assertThat(result.gigabytesPerSecond()).isEqualTo(2.0);
        assertThat(result.of())
                .extracting(OpCase::shapes, OpCase::inputTypes)
                .containsExactly("128,1024;;1", "float16;none;float32");
    }

    @Test
    void anOldFileHasAFourthModeGibibytesAndRowsOfAnyWidth() throws IOException {
        OpResultFile file = read(
                "testcase_name,stc_name,stc_perf_us,stc_throughput_gbs,stc_pmu,soc\na,k,4.0,1.0,7,8,9,Ascend910\nb,k,5.0,2.0,Ascend310\n");
        assertThat(file.results())
                .extracting(
                        OpResult::mode,
                        OpResult::timeNs,
                        OpResult::gigabytesPerSecond,
                        result -> result.of().chip(),
                        result -> result.kernel())
                .containsExactly(
                        tuple("stc", 4000L, 1.073741824, "Ascend910", "k"),
                        tuple("stc", 5000L, 2.147483648, "Ascend310", "k"));
        assertThat(file.warnings()).isEmpty();
    }

    @Test
    void aRowWhoseCellsHaveMovedGivesNoTime() throws IOException {
        OpResultFile file = read("testcase_name,dyn_perf_us,perf_status\na,100,TRAP,FAIL\nb,2.0\nc,3.0,PASS,extra\n");
        assertThat(file.results()).extracting(OpResult::timeNs).containsExactly(2000L, 3000L);
        assertThat(file.warnings())
                .extracting(Warning::code)
                .containsExactly("row_skipped", "ragged_row", "ragged_row");
        assertThat(file.warnings().get(0).message()).contains("line 2");
        assertThat(read("testcase_name,dyn_perf_us,perf_status,remark\na,100,TRAP,FAIL,\nb,2.0,PASS,\n")
                        .results())
                .extracting(OpResult::timeNs)
                .containsExactly(2000L);
    }

    @Test
    void aCrashKeepsItsMessageWhicheverColumnComesFirst() throws IOException {
        OpResultFile file = read(
                "testcase_name,dyn_perf_us,cst_perf_us\r\na,\"Traceback:\r\n  f(1,TIMEOUT)\r\nKeyError\",FAILURE\r\nb,1.0,CST_OFF\r\n");
        assertThat(file.results())
                .extracting(OpResult::outcome)
                .containsExactly(OpOutcome.CRASHED, OpOutcome.CRASHED, OpOutcome.TIMED, OpOutcome.NOT_RUN);
        assertThat(file.results().get(0).of().message().lines())
                .containsExactly("Traceback:", "  f(1,TIMEOUT)", "KeyError");
        assertThat(file.results().get(2).of().line()).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "UTF-8|;|12,345|99,98%",
                "UTF-16|'\t'|12.345|99.98%",
                "GB18030|,|12.345|\"99,98 %\"",
                "UTF-8|,|1.2345E+01|0.9998"
            })
    void aSpreadsheetsCopyReadsTheSame(String charset, String separator, String time, String precision)
            throws IOException {
        String text = (charset.equals("UTF-8") ? "\uFEFF" : "")
                + "testcase_name#dyn_perf_us#dyn_precision#precision_status##\r\n加法#%s#%s#PASS##\r\n#####\r\n"
                        .formatted(time, precision);
        OpResultFile file = OpResultReader.read(
                Files.writeString(
                        folder.resolve("synthetic.csv"), text.replace("#", separator), Charset.forName(charset)),
                null,
                true,
                Progress.NONE);
        assertThat(file.results())
                .extracting(result -> result.of().name(), OpResult::timeNs, OpResult::status)
                .containsExactly(tuple("加法", 12_345L, OpStatus.PASSED));
        assertThat(file.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "testcase_name,op_name,input_shapes/a,add,(1)/|test cases but no results",
                "testcase_name,dyn_perf_us/|no case has finished",
                "testcase_name,api_name,status,fail_reason/a,b,c,d/|--validate",
                "x,y/1,2/|not a result file",
                "''|not a result file"
            })
    void aFileWithoutResultsIsToldApart(String text, String cause) {
        assertThatThrownBy(() -> read(text.replace('/', '\n')))
                .isInstanceOf(RidgelineException.class)
                .hasMessageContainingAll("synthetic.csv", cause);
    }

    @Test
    void aCutAnywhereKeepsTheWholeRowsAndNeverPassesInSilence() throws IOException {
        String whole = Files.readString(
                Path.of(System.getProperty("ridgeline.home"), "samples/op-results/synthetic-results.csv"));
        List<OpResult> all = read(whole).results();
        for (int end = whole.indexOf("conv_dw_64");
                end < whole.length();
                end += whole.charAt(end) == '\n' ? 1 : Math.min(7, whole.indexOf('\n', end) - end)) {
            OpResultFile cut = read(whole.substring(0, end));
            assertThat(cut.results())
                    .map(OpResult::timeNs)
                    .isEqualTo(all.stream()
                            .limit(cut.results().size())
                            .map(OpResult::timeNs)
                            .toList());
            assertThat(cut.warnings().isEmpty())
                    .as("at %d", end)
                    .isEqualTo(whole.substring(0, end).matches("(?s).*\r\n?"));
        }
    }

    @Property(tries = 500, seed = "10")
    void anyTextIsALiteralOrItself(
            @ForAll @Chars({'(', ')', '[', ']', '{', '}', ',', ':', '\'', '\\', ' ', '1', 'a'}) @StringLength(max = 14)
                    String text) {
        Object value = PythonLiteral.parse(text);
        assertThat(value instanceof List<?>)
                .isEqualTo(!(value instanceof String) && text.strip().matches("[(\\[].*[)\\]]"));
        assertThat(PythonLiteral.parse("(".repeat(9_999) + text)).isInstanceOf(String.class);
    }

    private OpResult only(String text) throws IOException {
        List<OpResult> results = read(text).results();
        assertThat(results).hasSize(1);
        return results.get(0);
    }

    private OpResultFile read(String text) throws IOException {
        return OpResultReader.read(Files.writeString(folder.resolve("synthetic.csv"), text), null, true, Progress.NONE);
    }
}
