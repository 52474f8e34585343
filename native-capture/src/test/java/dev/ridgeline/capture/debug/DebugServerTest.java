package dev.ridgeline.capture.debug;

import static dev.ridgeline.capture.doubles.SimulatedJob.OPERATORS;
import static dev.ridgeline.capture.doubles.SimulatedJob.upload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.ByteString;
import dev.ridgeline.capture.debug.graph.GraphNode;
import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.capture.debug.wire.WireGraph;
import dev.ridgeline.capture.doubles.FakeCann;
import dev.ridgeline.capture.doubles.SimulatedJob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Simulated jobs over real gRPC. */
class DebugServerTest {
    @TempDir
    Path records;

    private final RecordingListener heard = new RecordingListener();
    private DebugServer server;
    private DebugSession session;
    private SimulatedJob job;

    @BeforeEach
    void listen() {
        server = DebugServer.listen(0, records, heard);
        session = server.session;
        job = new SimulatedJob(server.port());
    }

    @AfterEach
    void close() {
        job.close();
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1.1.0", "1.5.0", "2.3.0"})
    void aWholeEpisode(String version) throws IOException {
        job.version = version;
        job.nanStep = 3;
        CompletableFuture<SimulatedJob.End> end = start();
        assertThat(session.status().graphs().nodes())
                .extracting(GraphNode::type)
                .containsExactly("Parameter", "MatMul", "Log", "LogGrad");
        assertThat(view("Log-op2", false)).isEqualTo(Tensor.MISSING);

        session.watch(Watchpoint.parse(List.of("nan")));
        run(DebugSession.WITHOUT_LIMIT);

        assertThat(List.of(job.finishedSteps, session.status().steps())).containsOnly(3);
        assertThat(heard.hits)
                .extracting(WatchpointHit::step, WatchpointHit::node)
                .containsExactly(tuple(3, OPERATORS.get(1)), tuple(3, OPERATORS.get(2)));
        Tensor output = view("Log-op2", false);
        assertThat(output.values()).containsExactly(12f, 24f, 36f, 48f, Float.NaN, 72f);
        assertThat(output.figures()).isEqualTo(new Tensor.Figures(6, 12, 72, 38.4, 1, 0, 0));
        assertThat(view("fc.weight", true).values()).containsExactly(2f, 4f, 6f, 8f, 10f, 12f);

        session.terminate();
        assertThat(end.join()).isEqualTo(SimulatedJob.End.TOLD_TO_EXIT);
        assertThat(recorded())
                .containsExactly(
                        "Connected",
                        "Paused",
                        "Step 1 (perturbed)",
                        "Step 2 (perturbed)",
                        "nan at Log-op2",
                        "nan at LogGrad-op3",
                        "Step 3 (perturbed)",
                        "Paused",
                        "Ended: terminated");
        assertThat(heard.warnings).isEmpty();
    }

    /** The weight is n times 1..6 after step n, and zero before the first. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "max_gt 13|3|param 13.0: 18.0",
                "min_gt 1.5|2|param 1.5: 2.0",
                "max_min_gt 19|4|param 19.0: 20.0",
                "mean_lt 1|0|param 1.0: 0.0",
                "sd_gt 2|2|param 2.0: 3.7416575",
                "initialization|0|zero_percentage_ge 100.0: 100.0",
                "too_large mean_gt=10|3|mean_gt 10.0: 10.5",
                "too_large min_gt=3 max_gt=99|4|min_gt 3.0: 4.0",
                "too_small max_lt=1|0|max_lt 1.0: 0.0",
                "all_zero|0|zero_percentage_ge 100.0: 100.0",
                "change_too_small 0.4|4|abs_mean_update_ratio_lt 0.4: 0.33333334",
                "change_too_large|1|abs_mean_update_ratio_gt 0.1: 3.5E9",
                "not_changed rtol=0.3|5|''",
                "range range_start_inclusive=10 range_end_inclusive=20 range_percentage_gt=40|3|range_percentage_gt 40.0: 50.0"
            })
    void eachConditionHitsWhenItShould(String words, int step, String finding) {
        job.steps = 9;
        start();
        session.watch(Watchpoint.parse(List.of((words + " fc.weight").split(" "))));
        do {
            heard.hits.clear();
            run(8);
            assertThat(heard.hits)
                    .allMatch(hit -> hit.unchecked().isEmpty()
                            || hit.finding().toString().equals("not checked: it has no previous value"));
        } while (heard.hits.stream().noneMatch(hit -> hit.unchecked().isEmpty()));
        assertThat(heard.hits)
                .filteredOn(hit -> hit.unchecked().isEmpty())
                .first()
                .extracting(WatchpointHit::step, hit -> hit.finding().toString())
                .containsExactly(step, finding);
    }

    @Test
    void aGpuJobRunsToANode() {
        job.backend = "GPU";
        start();
        session.runTo("Log-op2");
        awaitStop();
        assertThat(session.status())
                .extracting(DebugStatus::node, DebugStatus::steps)
                .containsExactly(OPERATORS.get(1), 0);
        assertThat(view("LogGrad", false)).isEqualTo(Tensor.MISSING);
        run(1);
        assertThat(List.of(job.finishedSteps, session.status().steps())).containsOnly(1);
        session.runTo("LogGrad");
        awaitStop();
        session.runTo("MatMul");
        awaitStop();
        assertThat(List.of(job.finishedSteps, session.status().steps())).containsOnly(2);
    }

    @Test
    void severalGraphsOfSeveralPiecesAreJoined() {
        List<String> many = IntStream.range(0, 40_000)
                .mapToObj(at -> "Default/" + "a-long-scope/".repeat(8) + "Add-op" + at)
                .toList();
        job.graphs = List.of(SimulatedJob.graph("large", many), job.graphs.get(0));
        assertThat(job.graphs.get(0).size()).isGreaterThan(4 << 20);
        start();
        assertThat(session.status().graphs().nodes()).hasSize(40_004);
        assertThatThrownBy(() -> session.watch(Watchpoint.parse(List.of("nan", "Add"))))
                .hasMessageContaining("40000 nodes are more than the job takes");
    }

    @Test
    void aLargeTensorIsSummarisedByTheJob() {
        job.claimedBytes = 2_000_000_000;
        start();
        run(1);
        assertThat(view("MatMul", false))
                .extracting(Tensor::figures, Tensor::values)
                .containsExactly(new Tensor.Figures(6, 2, 12, 7, 0, 0, 0), List.of());
    }

    @Test
    void cases12To14NeedNoSession() {
        ByteString graph = job.graphs.get(0);
        assertThat(upload(
                        job.streams::sendTensors,
                        Stream.of(WireGraph.TensorProto.newBuilder()
                                .setFinished(true)
                                .build())))
                .isEqualTo(DebuggerReplies.OK);
        assertThat(upload(
                        job.streams::sendGraph,
                        Stream.of(graph.substring(0, 33), graph.substring(33)).map(DebugServerTest::chunk)))
                .isEqualTo(DebuggerReplies.OK);
        assertThat(upload(
                        job.streams::sendWatchpointHits,
                        Stream.of("Default/Unknown-op9", OPERATORS.get(0))
                                .map(name -> Wire.WatchpointHit.newBuilder()
                                        .setTensor(WireGraph.TensorProto.newBuilder()
                                                .setNodeName(name))
                                        .build())))
                .isEqualTo(DebuggerReplies.OK);
        assertThat(heard.hits).extracting(WatchpointHit::node).containsExactly(OPERATORS.get(0));
        assertThat(heard.warnings).singleElement().asString().contains("no graph has were skipped (1)");
    }

    @Test
    void aMalformedOrOversizedGraphLeavesTheSessionAsItWas() {
        start();
        DebugStatus before = session.status();
        Wire.Chunk piece = chunk(ByteString.copyFrom(new byte[3 << 20]));
        assertThat(upload(
                        job.streams::sendGraph,
                        Stream.of(chunk(job.graphs.get(0).substring(0, 40)))))
                .isNull();
        assertThat(upload(job.streams::sendGraph, Collections.nCopies(44, piece).stream()))
                .isNull();
        assertThat(upload(job.streams::sendGraph, Stream.of(chunk(ByteString.copyFrom(new byte[5 << 20])))))
                .isNull();
        FakeCann.await("three warnings", () -> heard.warnings.size() == 3);
        assertThat(String.join("\n", heard.warnings))
                .contains("is malformed at byte", "is larger than 128 MiB", "over 4 MiB");
        assertThat(session.status()).isEqualTo(before);
        assertThat(upload(
                        job.streams::sendGraph,
                        Stream.of(chunk(SimulatedJob.graph("later", List.of("Default/Add-op7"))))))
                .isEqualTo(DebuggerReplies.OK);
        assertThat(session.status().graphs().nodes()).hasSize(5);
    }

    @Test
    void aSecondJobTrainsOnAndTheFirstKeepsItsSession() {
        start();
        session.watch(Watchpoint.parse(List.of("inf")));
        try (SimulatedJob second = new SimulatedJob(server.port())) {
            assertThat(second.start().join()).isEqualTo(SimulatedJob.End.FINISHED);
        }
        run(2);
        assertThat(job.finishedSteps).isEqualTo(2);
        assertThat(session.status().watchpoints()).hasSize(1);
        assertThat(heard.warnings).singleElement().asString().startsWith("second_job");
    }

    @Test
    void aJobThatVanishesLeavesAWholeRecordAndTheSeatFree() throws IOException {
        start();
        run(1);
        job.close();
        FakeCann.await("it is missed", () -> !heard.endings.isEmpty());
        assertThat(heard.warnings).singleElement().asString().contains("vanished after step 1");
        assertThat(recorded())
                .containsExactly(
                        "Connected", "Paused", "Step 1 (perturbed)", "Warning: job_lost", "Paused", "Ended: lost");

        job = new SimulatedJob(server.port());
        CompletableFuture<SimulatedJob.End> end = start();
        session.run(DebugSession.WITHOUT_LIMIT);
        assertThat(end.join()).isEqualTo(SimulatedJob.End.FINISHED);
        assertThat(records.toFile().list()).hasSize(2);
    }

    @Test
    void aPortInUseIsNamed() {
        assertThatThrownBy(() -> DebugServer.listen(server.port(), records, heard))
                .hasMessageContaining("Port " + server.port() + " cannot be listened on");
    }

    private static Wire.Chunk chunk(ByteString bytes) {
        return Wire.Chunk.newBuilder().setBuffer(bytes).build();
    }

    private CompletableFuture<SimulatedJob.End> start() {
        CompletableFuture<SimulatedJob.End> end = job.start();
        awaitStop();
        return end;
    }

    private void run(int steps) {
        session.run(steps);
        awaitStop();
    }

    private void awaitStop() {
        FakeCann.await("the job stops", () -> session.status().state() == DebugStatus.State.WAITING);
    }

    private Tensor view(String node, boolean previous) {
        return session.view(session.status().graphs().only(node), 0, previous)
                .orTimeout(60, TimeUnit.SECONDS)
                .join();
    }

    private List<String> recorded() throws IOException {
        // The session's lock is held until the last event is written.
        session.status();
        return new ObjectMapper()
                .readTree(heard.recording.folder.resolve("trace.json").toFile())
                .get("traceEvents")
                .valueStream()
                .filter(event -> !event.get("ph").asText().equals("M"))
                .map(event -> event.get("name").asText())
                .toList();
    }

    @Test
    void aJobWhoseConnectionDropsComesBackToItsWatchpoints() {
        start();
        session.watch(Watchpoint.parse(List.of("nan")));
        run(2);
        job.close();
        FakeCann.await("it is missed", () -> !heard.endings.isEmpty());
        job = new SimulatedJob(server.port());
        CompletableFuture<Wire.EventReply> reply =
                CompletableFuture.supplyAsync(() -> job.unary.waitCMD(Wire.Metadata.getDefaultInstance()));
        awaitStop();
        assertThat(session.status().steps()).isEqualTo(2);
        assertThat(session.status().watchpoints()).hasSize(1);
        session.run(1);
        assertThat(reply.join()).isEqualTo(DebuggerReplies.STEP);
    }

    @Test
    void aJobWhoseOnlyGraphIsMalformedStillTrains() {
        job.graphs = List.of(job.graphs.get(0).substring(0, 40));
        CompletableFuture<SimulatedJob.End> end = start();
        session.run(DebugSession.WITHOUT_LIMIT);
        assertThat(end.join()).isEqualTo(SimulatedJob.End.FINISHED);
        assertThat(heard.warnings).singleElement().asString().contains("is malformed");
    }
}
