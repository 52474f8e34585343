package dev.ridgeline.capture.debug;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import dev.ridgeline.capture.debug.graph.GraphNode;
import dev.ridgeline.capture.debug.graph.GraphReader;
import dev.ridgeline.capture.debug.graph.InvalidUploadException;
import dev.ridgeline.capture.debug.graph.JobGraphs;
import dev.ridgeline.capture.debug.graph.TensorReader;
import dev.ridgeline.capture.debug.wire.Wire;
import dev.ridgeline.capture.debug.wire.WireGraph;
import dev.ridgeline.capture.doubles.SharedData;
import dev.ridgeline.capture.doubles.SimulatedJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WireTest {
    private static final String CONV = "Default/network-WithLossCell/_backbone-LeNet5/conv1-Conv2d/Conv2D-op1";

    @Test
    void everyVectorMatchesByteForByte() throws IOException {
        assertThat(vectors()).hasSize(22).allSatisfy((name, vector) -> {
            Message empty = Stream.<Message>of(
                            Wire.EventReply.getDefaultInstance(),
                            Wire.Metadata.getDefaultInstance(),
                            Wire.Heartbeat.getDefaultInstance(),
                            Wire.Chunk.getDefaultInstance(),
                            WireGraph.TensorProto.getDefaultInstance(),
                            Wire.WatchpointHit.getDefaultInstance(),
                            Wire.TensorBase.getDefaultInstance(),
                            Wire.TensorSummary.getDefaultInstance())
                    .filter(type -> type.getDescriptorForType()
                            .getName()
                            .equals(vector.get("message").asText()))
                    .findFirst()
                    .orElseThrow();
            Message.Builder fields = empty.toBuilder();
            assertThatCode(() -> {
                        JsonFormat.parser().merge(vector.get("fields").toString(), fields);
                        assertThat(empty.getParserForType().parseFrom(bytesOf(vector)))
                                .isEqualTo(fields.build());
                    })
                    .as(name)
                    .doesNotThrowAnyException();
            assertThat(fields.build().toByteArray()).as(name).isEqualTo(bytesOf(vector));
        });
    }

    @Test
    void ourOwnRepliesAreTheVendorsBytes() throws IOException {
        Map<String, JsonNode> vectors = vectors();
        DebuggedJob job = new DebuggedJob("0", "Ascend", "2.3.0");
        Map.of(
                        "ok",
                        DebuggerReplies.OK,
                        "failed",
                        DebuggerReplies.FAILED,
                        "exit",
                        DebuggerReplies.EXIT,
                        "run_one_step",
                        DebuggerReplies.STEP,
                        "run_next_node",
                        DebuggerReplies.NEXT_NODE,
                        "recheck",
                        DebuggerReplies.RECHECK,
                        "version_accepted",
                        DebuggerReplies.welcome(job),
                        "version_refused",
                        DebuggerReplies.welcome(new DebuggedJob("0", "Ascend", "9.0")),
                        "set_watchpoint",
                        DebuggerReplies.set(Watchpoint.parse(List.of("too_large", "max_gt=1", "Conv2D-op1"))
                                .commandFor(1, job, JobGraphs.NONE.with(GraphReader.read(lenet())))))
                .forEach((name, reply) ->
                        assertThat(reply.toByteArray()).as(name).isEqualTo(bytesOf(vectors.get(name))));
    }

    @Test
    void lenetCutAfter1024BytesGivesItsNodes(@TempDir Path records) throws IOException {
        JsonNode expected = new ObjectMapper()
                .readTree(SharedData.data("debugger/expected.json").toFile());
        try (DebugServer server = DebugServer.listen(0, records, new RecordingListener());
                SimulatedJob job = new SimulatedJob(server.port())) {
            assertThat(SimulatedJob.upload(
                            job.streams::sendGraph,
                            Stream.of(lenet().substring(0, 1024), lenet().substring(1024))
                                    .map(bytes -> Wire.Chunk.newBuilder()
                                            .setBuffer(bytes)
                                            .build())))
                    .isEqualTo(DebuggerReplies.OK);
            JobGraphs graphs = server.session.status().graphs();
            List<GraphNode> operators =
                    graphs.nodes().stream().filter(node -> !node.isParameter()).toList();

            assertThat(operators)
                    .hasSize(expected.get("node_count").asInt())
                    .extracting(GraphNode::graph)
                    .containsOnly(expected.get("name").asText());
            assertThat(new ObjectMapper()
                            .<JsonNode>valueToTree(operators.stream()
                                    .collect(Collectors.toMap(GraphNode::type, node -> 1, Integer::sum))))
                    .isEqualTo(expected.get("op_type_counts"));
            assertThat(operators.stream().flatMap(node -> node.inputs().stream()))
                    .hasSize(expected.get("input_count").asInt());
            assertThat(graphs.nodes())
                    .filteredOn(GraphNode::isParameter)
                    .map(node -> GraphNode.lastSegmentOf(node.name()))
                    .isEqualTo(expected.get("parameter_names")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList());
            assertThat(graphs.matching("Gradients"))
                    .hasSize(expected.get("gradient_node_count").asInt());
            assertThat(graphs.only(CONV).outputs()).containsExactly("float32[32, 6, 28, 28]");
            assertThat(graphs.only("ReLUV2-op87").outputs()).containsExactly("float32[]", "uint8[]");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1,0001,0 1",
        "2,ff7f,-1 127",
        "6,ff7f,255 127",
        "3,feff0100,-2 1",
        "8,ffffffff00000000,4294967295 0",
        "5,ffffffffffffff7f0100000000000000,9223372036854775807 1",
        "9,ffffffffffffffff0000000000000000,18446744073709551615 0",
        "10,003c00fc,1.0 -Infinity",
        "10,0100ff7b,5.9604645E-8 65504.0",
        "12,000000000000f83f000000000000f87f,1.5 NaN"
    })
    void everyElementTypeIsRead(int type, String hex, String values) {
        TensorReader reader = new TensorReader(
                WireGraph.TensorProto.newBuilder().setDataType(type).addDims(2).build());
        for (byte each : HexFormat.of().parseHex(hex)) {
            reader.add(ByteString.copyFrom(new byte[] {each}));
        }
        assertThat(reader.finish().values()).map(String::valueOf).containsExactly(values.split(" "));
    }

    @Test
    void case13TwoPiecesAreOneTensor() throws IOException {
        TensorReader reader = null;
        for (String name : List.of("tensor_piece_1", "tensor_piece_2")) {
            WireGraph.TensorProto piece =
                    WireGraph.TensorProto.parseFrom(bytesOf(vectors().get(name)));
            reader = reader == null ? new TensorReader(piece) : reader;
            reader.add(piece.getTensorContent());
        }
        assertThat(reader.finish().values()).containsExactly(1f, 2f, 3f, 4f, 5f, 6f);
        assertThat(reader.finish().indexOf(4)).containsExactly(1L, 1L);
    }

    @Test
    void aTensorOfTheWrongLengthIsNamedAndALongOneIsCounted() {
        TensorReader reader = new TensorReader(WireGraph.TensorProto.newBuilder()
                .setDataType(11)
                .addDims(1 << 20)
                .build());
        reader.add(ByteString.copyFrom(new byte[3 << 20]));
        assertThat(reader.finish().remark().english())
                .contains("float32[1048576] takes 4194304 bytes, but the job sent 3145728");
        reader.add(ByteString.copyFrom(new byte[1 << 20]));
        assertThat(reader.finish().figures().zeros()).isEqualTo(1 << 20);
        assertThat(reader.finish().values()).hasSize(65_536);
    }

    @Property(tries = 500, seed = "4")
    void aDamagedGraphIsReadOrRefused(@ForAll @IntRange(max = 250) int place, @ForAll byte value, @ForAll boolean cut) {
        byte[] bytes = SimulatedJob.graph("g", SimulatedJob.OPERATORS).toByteArray();
        bytes[place % bytes.length] = value;
        try {
            assertThat(GraphReader.read(ByteString.copyFrom(bytes, 0, cut ? place % bytes.length : bytes.length)))
                    .isNotEmpty();
        } catch (InvalidUploadException refused) {
            assertThat(refused).hasMessageMatching("is malformed at byte.*|has no nodes");
        }
    }

    private static ByteString lenet() throws IOException {
        return ByteString.copyFrom(Files.readAllBytes(SharedData.data("debugger/lenet.pb")));
    }

    private static byte[] bytesOf(JsonNode vector) {
        return HexFormat.of().parseHex(vector.get("hex").asText());
    }

    private static Map<String, JsonNode> vectors() throws IOException {
        return new ObjectMapper()
                .readTree(SharedData.data("debugger/wire-vectors.json").toFile())
                .valueStream()
                .collect(Collectors.toMap(vector -> vector.get("name").asText(), vector -> vector));
    }
}
