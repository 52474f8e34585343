package dev.ridgeline.read.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.ridgeline.dialect.TensorTypesAndShapes;
import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.model.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The inputs of an op in a Kineto trace, which are JSON lists. Of a list of tensors, the first stands for all. */
final class KinetoInputs {
    private KinetoInputs() {}

    /** Each input's shape, such as {@code 1000,4096}; none if shapes were not recorded. */
    static List<String> shapesOf(RawEvent event) {
        return listIn(event, "Input Dims")
                .valueStream()
                .map(KinetoInputs::shapeOf)
                .toList();
    }

    static DataType firstTypeOf(RawEvent event) {
        return TensorTypesAndShapes.typeOf(listIn(event, "Input type").path(0).asText(""));
    }

    private static JsonNode listIn(RawEvent event, String argument) {
        int field = event.argument(argument);
        return field < 0 || event.bytes[event.start(field)] != '['
                ? MissingNode.getInstance()
                : SmallJsonFiles.parse(Arrays.copyOfRange(event.bytes, event.start(field), event.end(field)));
    }

    private static String shapeOf(JsonNode dimensions) {
        return dimensions.path(0).isArray()
                ? shapeOf(dimensions.path(0))
                : dimensions.valueStream().map(JsonNode::asText).collect(Collectors.joining(","));
    }
}
