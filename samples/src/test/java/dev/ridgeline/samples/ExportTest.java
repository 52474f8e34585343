package dev.ridgeline.samples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.ridgeline.samples.answers.Answers;
import dev.ridgeline.samples.answers.BucketAnswer;
import dev.ridgeline.samples.answers.CaptureAnswer;
import dev.ridgeline.samples.answers.StepAnswer;
import dev.ridgeline.samples.job.ProfilerLevel;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Reads the written files back and compares them with the answers. */
class ExportTest {
    private static final DdpJob JOB = DdpJob.shipped()
            .withRanks(2)
            .withSteps(2)
            .withStacks(true)
            .withMstx(true)
            .withLaunchFlows(true);
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    @TempDir
    Path folder;

    @Test
    void timelineHoldsTheKernelsAndCollectivesOfTheAnswers() throws IOException {
        Answers answers = JOB.writeTo(folder);
        List<JsonNode> events = timeline(answers);

        List<JsonNode> kernels = events.stream()
                .filter(event -> text(event, "/args/Task Type").equals("AI_CORE"))
                .toList();
        assertThat(kernels).hasSize((int) answers.captures().get(0).kernels());
        assertThat(totalNs(kernels)).isEqualTo(sum(answers, StepAnswer::computingNs));
        assertThat(named(events, "hcom_allReduce.*").stream().map(event -> nanos(event.get("ts"))))
                .containsExactlyElementsOf(answers.stepsOf(0).stream()
                        .flatMap(step -> step.buckets().stream())
                        .map(BucketAnswer::startNs)
                        .toList());
        assertThat(totalNs(named(events, "Communication\\(Not Overlapped\\)")))
                .isEqualTo(sum(answers, StepAnswer::notOverlappedNs));
        assertThat(totalNs(named(events, "Free"))).isEqualTo(sum(answers, step -> step.freeNs() + step.gapNs()));
    }

    @Test
    void frameworkFlowsStartAndEndExactlyOnSlices() throws IOException {
        List<JsonNode> events = timeline(JOB.writeTo(folder));
        Set<String> sliceStarts =
                named(events, ".*").stream().map(ExportTest::place).collect(Collectors.toSet());

        for (String category : List.of("async_npu", "async_task_queue", "fwdbwd")) {
            Map<String, List<JsonNode>> flows = events.stream()
                    .filter(event -> text(event, "/cat").equals(category))
                    .collect(Collectors.groupingBy(event -> text(event, "/id")));
            assertThat(flows.values()).isNotEmpty().allSatisfy(flow -> {
                assertThat(flow).map(event -> text(event, "/ph")).containsExactly("s", "f");
                assertThat(flow).allMatch(event -> sliceStarts.contains(place(event)));
            });
        }
    }

    @Test
    void timelineIsUnsortedWithMetadataInTheMiddle() throws IOException {
        List<JsonNode> events = timeline(JOB.writeTo(folder));
        List<String> phases = events.stream().map(event -> text(event, "/ph")).toList();
        List<Long> starts = named(events, ".*").stream()
                .map(event -> nanos(event.get("ts")))
                .toList();

        assertThat(phases.indexOf("M")).isBetween(100, phases.size() - 100);
        assertThat(starts).isNotEqualTo(starts.stream().sorted().toList());
    }

    @Test
    void communicationFileGivesBackTheCost() throws IOException {
        Answers answers = JOB.withLateRank(0, 5_000_000).writeTo(folder);
        JsonNode step = JSON.readTree(
                        output(answers).resolve("communication.json").toFile())
                .at("/step10/collective");

        JsonNode times = step.elements().next().get("Communication Time Info");
        long transitNs =
                times.get("Transit Time(ms)").decimalValue().movePointRight(6).longValueExact();
        long elapseNs =
                times.get("Elapse Time(ms)").decimalValue().movePointRight(6).longValueExact();
        assertThat(transitNs).isEqualTo(answers.steps().get(0).bucketBytes().get(0) / 4);
        assertThat(elapseNs - transitNs).isEqualTo(answers.fusion().alphaNs());
    }

    @Test
    void leanestRecordingLeavesOutWhatItShould() throws IOException {
        Answers answers = DdpJob.shipped()
                .withRanks(1)
                .withSteps(2)
                .withLevel(ProfilerLevel.LEVEL0)
                .withShapes(false)
                .withStepMarkers(false)
                .writeTo(folder);
        Path output = output(answers);
        CaptureAnswer capture = answers.captures().get(0);

        assertThat(Files.readString(output.resolve("trace_view.json")))
                .doesNotContain(
                        "ProfilerStep#", "Input Dims", "Node@launch", "Plane ", "python_function", "event_type");
        assertThat(output.resolve("communication.json")).doesNotExist();
        assertThat(Files.readAllLines(output.resolve("kernel_details.csv")))
                .hasSize((int) (1 + capture.kernels() + capture.collectives()))
                .first()
                .asString()
                .startsWith("Name,Type,");
        assertThat(Files.readAllLines(output.resolve("step_trace_time.csv")))
                .hasSize(2)
                .last()
                .asString()
                .startsWith(",");
    }

    @Test
    void databaseLinksEveryKernelToAHostOp() throws IOException, SQLException {
        Answers answers = JOB.withExport(Export.DB).writeTo(folder);
        Path database = output(answers).resolve("ascend_pytorch_profiler_0.db");
        long computingNs = sum(answers, StepAnswer::computingNs);

        assertThat(query(database, """
                SELECT SUM(t.endNs - t.startNs) FROM PYTORCH_API p
                JOIN CONNECTION_IDS c ON c.id = p.connectionId
                JOIN CANN_API a ON a.connectionId = c.connectionId AND a.type = 10000
                JOIN TASK t ON t.connectionId = a.connectionId
                JOIN COMPUTE_TASK_INFO k ON k.globalTaskId = t.globalTaskId
                WHERE p.type = 50001
                """)).isEqualTo(computingNs);
        assertThat(query(database, "SELECT SUM(4 * count) FROM COMMUNICATION_OP"))
                .isEqualTo(sum(answers, StepAnswer::gradientBytes));
        assertThat(query(database, "SELECT COUNT(*) FROM MSTX_EVENTS"))
                .isEqualTo(answers.ranges().size() / 2);
        assertThat(query(database, "SELECT value = 'true' FROM META_DATA WHERE name = 'synthetic'"))
                .isOne();
        assertThat(query(
                        output(answers).resolve("analysis.db"),
                        "SELECT ROUND(1000 * SUM(computing)) FROM StepTraceTime"))
                .isEqualTo(computingNs);
        assertThat(output(answers).resolve("trace_view.json")).doesNotExist();
    }

    @Test
    void writingAgainReplacesADatabaseWithTheSameBytes() throws IOException {
        Path awkward = folder.resolve(OS.WINDOWS.isCurrentOs() ? "a job #1 at 100%" : "a job? #1 at 100%");
        DdpJob job = JOB.withExport(Export.BOTH);
        Path output =
                awkward.resolve(job.writeTo(awkward).captures().get(0).folder()).resolve("ASCEND_PROFILER_OUTPUT");
        byte[] first = Files.readAllBytes(output.resolve("ascend_pytorch_profiler_0.db"));

        job.writeTo(awkward);

        assertThat(output.resolve("ascend_pytorch_profiler_0.db")).hasBinaryContent(first);
        assertThat(output.resolve("trace_view.json")).exists();
    }

    private Path output(Answers answers) {
        return folder.resolve(answers.captures().get(0).folder()).resolve("ASCEND_PROFILER_OUTPUT");
    }

    private List<JsonNode> timeline(Answers answers) throws IOException {
        return JSON.readTree(output(answers).resolve("trace_view.json").toFile())
                .valueStream()
                .toList();
    }

    private static List<JsonNode> named(List<JsonNode> events, String pattern) {
        return events.stream()
                .filter(event ->
                        text(event, "/ph").equals("X") && text(event, "/name").matches(pattern))
                .toList();
    }

    private static String place(JsonNode event) {
        return event.get("pid") + " " + event.get("tid") + " " + event.get("ts");
    }

    private static String text(JsonNode event, String pointer) {
        return event.at(pointer).asText();
    }

    private static long nanos(JsonNode micros) {
        return new BigDecimal(micros.asText()).movePointRight(3).longValueExact();
    }

    private static long totalNs(List<JsonNode> slices) {
        return slices.stream().mapToLong(slice -> nanos(slice.get("dur"))).sum();
    }

    private static long sum(Answers answers, Function<StepAnswer, Long> figure) {
        return answers.stepsOf(0).stream().mapToLong(figure::apply).sum();
    }

    private static long query(Path database, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            rows.next();
            return rows.getLong(1);
        }
    }
}
