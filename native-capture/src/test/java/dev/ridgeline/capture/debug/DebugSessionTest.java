package dev.ridgeline.capture.debug;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.TextFormat;
import dev.ridgeline.capture.debug.graph.GraphNode;
import dev.ridgeline.capture.debug.graph.GraphReader;
import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.capture.debug.wire.WireGraph;
import dev.ridgeline.capture.doubles.SimulatedJob;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The state machine with no gRPC. The numbered cases are those that every server of this protocol must pass. */
class DebugSessionTest {
    private static final String STEP = "run_cmd { run_level: \"step\" run_steps: 1 }";
    private static final String FAILED = "status: FAILED";
    private static final String FIRST = SimulatedJob.OPERATORS.get(0);

    private final RecordingListener heard = new RecordingListener();
    private final List<String> replies = new ArrayList<>();
    private long nowNs;
    private final DebugSession session = new DebugSession(heard, () -> nowNs);

    @Test
    void case1ACallBeforeAnyGraphFails() {
        assertThat(ask()).isEqualTo(FAILED);
    }

    @Test
    void case2NoticesComeBeforeAQueuedCommand() {
        stop();
        CompletableFuture<Tensor> viewed = session.view(node(), 0, false);
        session.run(1);
        session.onTensor(Tensor.without(Message.verbatim("sent")));
        hit(FIRST);
        session.onWait(
                Wire.Metadata.getDefaultInstance(),
                reply -> replies.add(heard.hits.size() + " " + viewed.isDone() + " " + textOf(reply)));
        assertThat(replies).last().isEqualTo("1 true " + STEP);
    }

    @Test
    void case3ACallIsHeldUntilTheNextCommand() {
        stop();
        nowNs += TimeUnit.DAYS.toNanos(9);
        session.checkHeartbeat();
        assertThat(replies).isEmpty();
        session.run(1);
        assertThat(replies).containsExactly(STEP);
    }

    @Test
    void case4AWaitThatEndsWithNoCommandFails() {
        stop();
        session.end(SessionListener.Ending.ABANDONED);
        assertThat(replies).containsExactly(FAILED);
    }

    @Test
    void case5AnEmptyEntryDoesNotHoldUpAnOwedStep() {
        stop();
        session.run(2);
        session.unwatch(session.watch(watch("nan")));
        assertThat(ask()).isEqualTo(STEP);
    }

    @Test
    void case6ExitIsHandedOverAndClearsTheSession() {
        stop();
        session.watch(watch("nan"));
        session.terminate();
        assertThat(ask()).isEqualTo("exit: true");
        assertThat(session.status())
                .extracting(DebugStatus::state, DebugStatus::job, DebugStatus::watchpoints)
                .containsExactly(DebugStatus.State.PENDING, null, Map.of());
        assertThat(heard.endings).containsExactly(SessionListener.Ending.TERMINATED);
    }

    @Test
    void case7AViewIsHandedOverAndItsTensorAwaited() {
        stop();
        CompletableFuture<Tensor> viewed = session.view(node(), 1, false);
        assertThat(replies).singleElement().asString().contains("view_cmd", FIRST, "slot: \"1\"");
        assertThat(viewed).isNotDone();
        session.onTensor(Tensor.without(Message.verbatim("sent")));
        assertThat(viewed).isCompletedWithValue(Tensor.without(Message.verbatim("sent")));
    }

    @Test
    void case8StepsAreHandedOverOneAtATime() {
        stop();
        session.run(2);
        ask();
        ask();
        assertThat(replies).containsExactly(STEP, STEP);
        assertThat(session.status())
                .extracting(DebugStatus::state, DebugStatus::steps)
                .containsExactly(DebugStatus.State.WAITING, 2);
    }

    @Test
    void case9APauseAndANamelessViewNeverReachTheWire() {
        connect("2.3.0");
        session.submit(new PendingCommand.Run(0));
        session.submit(new PendingCommand.View(
                WireGraph.TensorProto.getDefaultInstance(), Wire.ViewCMD.Level.LEVEL_VALUE, new CompletableFuture<>()));
        session.submit(new PendingCommand.Run(2));
        IntStream.range(0, 3).forEach(call -> ask());
        assertThat(replies).containsExactly(STEP, STEP);
    }

    @Test
    void cases10And11MetadataWithNoVersionOrAtTheEndGetsABareOk() {
        assertThat(session.onMetadata(Wire.Metadata.getDefaultInstance()).toByteArray())
                .isEmpty();
        assertThat(session.onMetadata(Wire.Metadata.newBuilder()
                                .setTrainingDone(true)
                                .setMsVersion("2.3.0")
                                .build())
                        .toByteArray())
                .isEmpty();
        assertThat(heard.endings).containsExactly(SessionListener.Ending.FINISHED);
    }

    @ParameterizedTest
    @CsvSource({
        "1.1.0,true,0",
        "1.10.1,true,0",
        "2.3.0rc1,true,0",
        "2.4.0,true,1",
        "3.0.0,false,1",
        "0.7.0,false,1",
        "what,false,1"
    })
    void theVersionReply(String version, boolean matched, int warnings) {
        assertThat(textOf(connect(version))).isEqualTo("version_matched: " + matched);
        assertThat(heard.warnings).hasSize(warnings);
    }

    @Test
    void aRefusedJobIsHeldUntilItIsTerminated() {
        connect("3.0.0");
        ask();
        assertThat(session.status().graphs().nodes()).isEmpty();
        assertThatThrownBy(() -> session.run(1)).hasMessageContaining("can only be terminated");
        session.terminate();
        assertThat(replies).containsExactly("exit: true");
    }

    @Test
    void aHitAndAPauseBothCancelTheOwedSteps() {
        stop();
        session.run(DebugSession.WITHOUT_LIMIT);
        assertThatThrownBy(() -> session.run(1)).hasMessageContaining("Pause it first");
        hit(FIRST);
        ask();
        assertThatThrownBy(session::pause).hasMessage("No job is running.");
        session.run(50);
        session.pause();
        ask();
        assertThat(replies).containsExactly(STEP, STEP);
        assertThat(heard.hits).extracting(WatchpointHit::step).containsExactly(1);
    }

    @Test
    void watchpointsAreSentAndCheckedBeforeTheFirstStepAndOutliveAPause() {
        stop();
        session.watch(watch("initialization"));
        ask();
        session.run(5);
        ask();
        session.unwatch(1);
        session.pause();
        ask();
        ask();
        assertThat(replies.get(0))
                .contains("condition: 14", SimulatedJob.WEIGHT)
                .doesNotContain(FIRST);
        assertThat(replies.subList(1, replies.size()))
                .containsExactly("run_cmd { run_level: \"recheck\" }", STEP, "set_cmd { delete: true id: 1 }");
    }

    @Test
    void aHitBeforeTheFirstStepKeepsTheJobStopped() {
        stop();
        session.watch(watch("initialization"));
        ask();
        session.run(DebugSession.WITHOUT_LIMIT);
        hit(SimulatedJob.WEIGHT);
        assertThat(ask()).isNull();
    }

    @Test
    void pausesAndStepsAreTimedAndAViewDoesNotCutAPause() {
        nowNs = 10;
        stop();
        session.view(node(), 0, false);
        nowNs = 20;
        ask();
        nowNs = 30;
        session.run(2);
        nowNs = 45;
        ask();
        nowNs = 70;
        session.lose(Message.verbatim("it crashed"));
        assertThat(heard.spans).containsExactly("PAUSE 0 10-30", "STEP 1 30-45", "UNFINISHED_STEP 1 45-70");
    }

    @Test
    void threeMissedHeartbeatsLoseTheJob() {
        stop();
        assertThat(Stream.of(4, 3601, 30).map(session::onHeartbeat).map(DebugSessionTest::textOf))
                .containsExactly(FAILED, FAILED, "");
        nowNs += 91_500_000_000L;
        session.checkHeartbeat();
        assertThat(heard.endings).isEmpty();
        nowNs++;
        session.checkHeartbeat();
        assertThat(heard.endings).containsExactly(SessionListener.Ending.LOST);
        assertThat(heard.warnings).singleElement().asString().contains("no heartbeat for 91 s");
    }

    @Test
    void aFloodOfHitsKeepsTheEarliestInTheGraph() {
        stop();
        hit(Stream.concat(Collections.nCopies(5_000, SimulatedJob.OPERATORS.get(2)).stream(), Stream.of(FIRST))
                .toArray(String[]::new));
        assertThat(heard.hits)
                .hasSize(HitBatch.MOST_KEPT)
                .first()
                .extracting(WatchpointHit::node)
                .isEqualTo(FIRST);
        assertThat(heard.warnings).singleElement().asString().contains("of 5001 hits");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sometimes|is not a condition",
                "nan 3|takes no threshold",
                "too_large|needs a threshold",
                "too_large max_gt=big|takes a number for abs_mean_gt",
                "range range_percentage_gt=5|needs range_start_inclusive",
                "nan Conv|No node, scope",
                "not_changed MatMul|is for parameters"
            })
    void aWrongWatchpointIsExplainedAndTakesNoNumber(String words, String cause) {
        stop();
        assertThatThrownBy(() -> session.watch(watch(words)))
                .isInstanceOf(CaptureException.class)
                .hasMessageContaining(cause);
        assertThat(session.watch(watch("nan"))).isOne();
    }

    /** Whatever the user and the job do, in any order: no call is answered twice or forgotten, and a live job never hears FAILED. */
    @Property(tries = 300, seed = "9")
    void everyCallGetsOneReply(@ForAll @Size(max = 60) List<@IntRange(max = 8) Integer> moves) {
        DebugSessionTest fresh = new DebugSessionTest();
        fresh.stop();
        int calls = 1;
        for (int move : moves) {
            try {
                switch (move) {
                    case 0 -> fresh.session.run(3);
                    case 1 -> fresh.session.pause();
                    case 2 -> fresh.session.watch(watch("nan"));
                    case 3 -> fresh.session.unwatch(1);
                    case 4 -> fresh.session.view(fresh.node(), 0, false);
                    case 5 -> fresh.hit(FIRST);
                    default -> {
                        if (fresh.replies.size() == calls) {
                            calls++;
                            fresh.ask();
                        }
                    }
                }
            } catch (CaptureException atTheWrongTime) {
                assertThat(move).isLessThan(5);
            }
            assertThat(calls - fresh.replies.size())
                    .isEqualTo(fresh.session.status().state() == DebugStatus.State.WAITING ? 1 : 0);
        }
        assertThat(fresh.replies).doesNotContain(FAILED);
    }

    private static Watchpoint watch(String words) {
        return Watchpoint.parse(List.of(words.split(" ")));
    }

    private GraphNode node() {
        return session.status().graphs().only(FIRST);
    }

    private Wire.EventReply connect(String version) {
        Wire.EventReply reply = session.onMetadata(
                Wire.Metadata.newBuilder().setMsVersion(version).build());
        session.onGraph(GraphReader.read(SimulatedJob.graph("g", SimulatedJob.OPERATORS)));
        return reply;
    }

    private void stop() {
        connect("2.3.0");
        ask();
    }

    /** Null if the call is held. */
    private String ask() {
        int before = replies.size();
        session.onWait(Wire.Metadata.getDefaultInstance(), reply -> replies.add(textOf(reply)));
        return replies.size() > before ? replies.get(before) : null;
    }

    private void hit(String... nodes) {
        HitBatch batch = session.newHits();
        Stream.of(nodes)
                .forEach(name -> batch.add(Wire.WatchpointHit.newBuilder()
                        .setTensor(WireGraph.TensorProto.newBuilder().setNodeName(name))
                        .build()));
        session.onHits(batch);
    }

    private static String textOf(Wire.EventReply reply) {
        return TextFormat.printer().printToString(reply).replaceAll("\\s+", " ").strip();
    }
}
