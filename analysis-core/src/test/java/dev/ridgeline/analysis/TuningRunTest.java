package dev.ridgeline.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.targets.Framework;
import dev.ridgeline.result.FusionAdvice;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.result.Warning;
import dev.ridgeline.samples.TuningJob;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Imported;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TuningRunTest {
    private static final String HEADER =
            "No,gradient_size(byte),data_type,graph_id,group_name,gradient_node_name,trace_node_name,allreduce_node_name\n";
    private static final String SUMMARY =
            HEADER + "1,400,float32,1,my_group,g,b,ar\n2,4004,float32,1,my_group,g,a,ar\n";

    @TempDir
    Path folder;

    @Test
    void theShippedJobGivesItsAnswersAndAStepForEachRound() throws IOException {
        TuningJob.Answer answer = TuningJob.shipped().writeTo(folder.resolve("job"));
        Imported imported = new Imported(folder, folder.resolve("job"));
        FusionAdvice advice = imported.ask(Ridgeline::fusion);

        assertThat(imported.ask(Ridgeline::gradients).rows())
                .map(row -> row.figures().bytes())
                .isEqualTo(answer.bytes());
        assertThat(imported.ask(Ridgeline::gradients).rows())
                .map(row -> row.figures().readyNs())
                .isEqualTo(answer.readyNs());
        long reduceNs = 248_200
                + Math.round(0.05
                        * answer.bytes().stream().mapToLong(Long::longValue).sum());
        assertThat(imported.backward())
                .hasSize(8)
                .allSatisfy(step -> assertThat(step.gradientCommNs()).isCloseTo(reduceNs, within(1L)));
        assertThat(advice.verdict()).isEqualTo(Verdict.IMPROVES);
        assertThat(advice.cost().nsPerByte()).isCloseTo(0.05, within(1e-6));
        assertThat(advice.rows().get(0).ends()).containsExactly(answer.bytes().size() - 1);
    }

    @Test
    void theThreeLargestGapsAreDroppedAndTheRestWarnedOf() throws IOException {
        Imported imported = imported(SUMMARY, "1:a:0 1:b:2 1:a:10 1:b:14 1:a:20 1:b:24 1:a:30 1:b:34");

        assertThat(imported.ask(Ridgeline::gradients).rows())
                .map(row -> row.figures().bytes(), row -> row.figures().readyNs())
                .containsExactly(tuple(4004L, 0L), tuple(400L, 1_000L));
        assertThat(imported.ask(Ridgeline::gradients).warnings())
                .map(Warning::code)
                .contains("unsteady_gradients");
        assertThat(((FusionResult) imported.ask(Ridgeline::fusion))
                        .exportedTo(Framework.HCCL_INDEX, BucketLimits.NONE)
                        .setting()
                        .english())
                .contains("group=\"my_group\"");
    }

    @Test
    void graphsAreToldApartByTheirModelsEvenWithEqualMarkerNames() throws IOException {
        String rounds = IntStream.range(0, 4)
                .mapToObj(step -> "1:a:%d0 1:b:%1$d2 2:a:%1$d4 2:b:%1$d8".formatted(step + 1))
                .collect(Collectors.joining(" "));
        Imported imported = imported(SUMMARY + "3,8,float16,2,,g,a,ar\n4,16,float16,2,,g,b,ar\n", rounds);

        assertThat(imported.ask(Ridgeline::gradients).warnings())
                .map(Warning::code)
                .containsExactly("several_graphs");
        assertThat(imported.ask((ridgeline, run) -> ridgeline.gradients(run.withGraph("2")))
                        .rows())
                .map(row -> row.figures().bytes(), row -> row.figures().readyNs())
                .containsExactly(tuple(8L, 0L), tuple(16L, 3_000L));
        assertThatThrownBy(() -> imported.ask((ridgeline, run) -> ridgeline.fusion(run.withGraph("3"))))
                .hasMessageContaining("unknown_graph")
                .hasMessageContaining("1, 2");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "too_few_steps,1:a:0 1:b:2 1:a:10 1:b:14 1:a:20 1:b:24",
        "models_differ,1:a:0 1:b:2 1:a:10 7:b:14 1:a:20 1:b:24 1:a:30 1:b:34",
        "marker_count_differs,1:a:0 1:b:2 1:a:10 1:a:20 1:b:24 1:a:30 1:b:34",
        "marker_order_differs,1:a:0 1:b:2 1:b:10 1:a:14 1:a:20 1:b:24 1:a:30 1:b:34",
        "markers_overlap,1:a:0 1:b:2 1:a:10 1:b:10.5 1:a:20 1:b:24 1:a:30 1:b:34",
        "marker_not_listed,1:a:0 1:c:2 1:a:10 1:c:14 1:a:20 1:c:24 1:a:30 1:c:34",
        "gradient_count_differs,1:a:0 1:a:10 1:a:20 1:a:30",
        "step_without_markers,1:kernel:0"
    })
    void eachFaultOfTheMarkersHasItsName(String code, String markers) throws IOException {
        Imported imported = imported(SUMMARY, markers);

        assertThatThrownBy(() -> imported.ask(Ridgeline::fusion))
                .isInstanceOf(RidgelineException.class)
                .hasMessageContaining(code + ": ");
        assertThat(imported.steps()).isNotEmpty();
        assertThat(imported.warningCodes()).contains("tuning_fault");
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(
            delimiter = '|',
            value = {
                "1,big,float32,1,g,g,a,ar|line 2",
                "1,4,float32,1|trace_node_name",
                "1,4,int8,1,g,g,a,ar;2,4,int8,1,g,g,a,ar|listed twice",
                "''|lists no gradients"
            })
    void aFaultySummaryIsNamedWithItsPlace(String rows, String cause) throws IOException {
        Imported imported = imported(HEADER + rows.replace(';', '\n') + "\n", "1:a:0 1:a:10 1:a:20 1:a:30");

        assertThatThrownBy(() -> imported.ask(Ridgeline::gradients))
                .hasMessageContainingAll("summary_unreadable", "gradient_summary.csv", cause);
    }

    @Test
    void markersWithoutASummaryAskForIt() throws IOException {
        Imported imported = imported(null, "1:a:0 1:a:10");

        assertThatThrownBy(() -> imported.ask(Ridgeline::fusion))
                .hasMessageContainingAll("summary_missing", "gradient_summary.csv");
    }

    /** @param markers each as model, name and start in microseconds */
    private Imported imported(String summary, String markers) throws IOException {
        Captures.write(
                folder.resolve("job/profile/op_summary_20250101000000.csv"),
                Stream.of(markers.split(" "))
                        .map(marker -> marker.split(":"))
                        .map(part -> "%s,%s,%s,AI_CORE,%s,1\n"
                                .formatted(
                                        part[0], part[1], part[1].equals("kernel") ? "Add" : "TensorRedirect", part[2]))
                        .collect(Collectors.joining(
                                "",
                                "Model Name,Op Name,OP Type,Task Type,Task Start Time(us),Task Duration(us)\n",
                                "")));
        if (summary != null) {
            Captures.write(folder.resolve("job/gradient_summary.csv"), summary);
        }
        return new Imported(folder, folder.resolve("job"));
    }
}
