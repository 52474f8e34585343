package dev.ridgeline.capture.debug.graph;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.DiscardUnknownFieldsParser;
import com.google.protobuf.Parser;
import com.google.protobuf.WireFormat;
import dev.ridgeline.capture.debug.wire.WireGraph;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a serialized graph entry by entry, since parsing it whole can take forty times its size. */
public final class GraphReader {
    private static final int LONGEST_ENTRY = 4 << 20;

    private final List<GraphNode> nodes = new ArrayList<>();
    private final List<GraphNode> parameters = new ArrayList<>();
    private final Map<String, String> nameOfCounter = new HashMap<>();
    private String graph = "";
    private long estimatedBytes;

    private GraphReader() {}

    /**
     * The parameters, then the operators in topological order.
     *
     * @throws InvalidUploadException if it is no graph, or too large
     */
    public static List<GraphNode> read(ByteString bytes) {
        GraphReader reader = new GraphReader();
        CodedInputStream in = bytes.newCodedInput();
        try {
            for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
                reader.readEntry(tag, in);
            }
        } catch (IOException malformed) {
            throw new InvalidUploadException("debug.malformed", in.getTotalBytesRead(), bytes.size(), malformed);
        }
        if (reader.nodes.isEmpty() && reader.parameters.isEmpty()) {
            throw new InvalidUploadException("debug.no_nodes");
        }
        return Stream.concat(reader.parameters.stream(), reader.nodes.stream())
                .map(node -> new GraphNode(node.name(), node.type(), reader.graph, node.inputs(), node.outputs()))
                .toList();
    }

    private void readEntry(int tag, CodedInputStream in) throws IOException {
        switch (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED
                ? WireFormat.getTagFieldNumber(tag)
                : 0) {
            case WireGraph.GraphProto.NAME_FIELD_NUMBER -> graph = in.readString();
            case WireGraph.GraphProto.NODE_FIELD_NUMBER ->
                add(nodes, operatorOf(entry(in, WireGraph.NodeProto.parser())));
            case WireGraph.GraphProto.PARAMETERS_FIELD_NUMBER -> {
                WireGraph.ParameterProto parameter = entry(in, WireGraph.ParameterProto.parser());
                // The job matches a parameter by the text after the last slash, and so needs one.
                add(
                        parameters,
                        new GraphNode(
                                "Default/" + parameter.getName(),
                                GraphNode.PARAMETER,
                                "",
                                List.of(),
                                outputsOf(parameter.getType())));
            }
            default -> in.skipField(tag);
        }
    }

    private static <T extends com.google.protobuf.Message> T entry(CodedInputStream in, Parser<T> parser)
            throws IOException {
        int length = in.readRawVarint32();
        int outer = in.pushLimit(length);
        if (length > LONGEST_ENTRY) {
            throw new InvalidUploadException("debug.node_too_large", LONGEST_ENTRY >> 20);
        }
        T entry = DiscardUnknownFieldsParser.wrap(parser).parseFrom(in);
        in.popLimit(outer);
        return entry;
    }

    private GraphNode operatorOf(WireGraph.NodeProto node) {
        String name = node.getFullName().isEmpty()
                ? node.getScope() + "/" + node.getOpType() + node.getName()
                : node.getFullName();
        nameOfCounter.put(node.getName(), GraphNode.lastSegmentOf(name));
        estimatedBytes += node.getName().length();
        return new GraphNode(
                name,
                node.getOpType(),
                "",
                node.getInputList().stream()
                        .map(input -> nameOfCounter.getOrDefault(input.getName(), input.getName()))
                        .toList(),
                outputsOf(node.getOutputType()));
    }

    private void add(List<GraphNode> list, GraphNode node) {
        estimatedBytes += node.estimatedBytes();
        JobGraphs.checkSize(estimatedBytes);
        list.add(node);
    }

    private static List<String> outputsOf(WireGraph.TypeProto type) {
        if (type.hasSequenceType()) {
            return type.getSequenceType().getElemTypesList().stream()
                    .map(GraphReader::describe)
                    .toList();
        }
        return type.hasTensorType()
                        || TensorElementType.numbered(type.getDataType()).isPresent()
                ? List.of(describe(type))
                : List.of();
    }

    private static String describe(WireGraph.TypeProto type) {
        return TensorElementType.describe(
                type.hasTensorType() ? type.getTensorType().getElemType() : type.getDataType(),
                type.getTensorType().getShape().getDimList().stream()
                        .map(WireGraph.TensorShapeProto.Dimension::getSize)
                        .toList());
    }
}
