package dev.ridgeline.store;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.ridgeline.model.Failures;
import dev.ridgeline.model.WholeFiles;
import dev.ridgeline.result.RidgelineException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Records as the small JSON files of a capture folder, and as the catalog's documents. */
public final class JsonFiles {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .build();

    private JsonFiles() {}

    public static <T> T read(Path file, Class<T> type) throws IOException {
        return convert(readTree(file), type);
    }

    /** Readers see the old file or the new one, never a part. */
    public static void write(Path file, Object value) throws IOException {
        WholeFiles.replace(file, unfinished -> Files.write(unfinished, MAPPER.writeValueAsBytes(value)));
    }

    public static String toText(Object value) {
        return MAPPER.valueToTree(value).toString();
    }

    /** @param what names the document in an error */
    public static <T> T fromText(String json, Class<T> type, String what) {
        try {
            return convert(MAPPER.readTree(json), type);
        } catch (IOException damaged) {
            throw new RidgelineException(
                    "%s in the catalog cannot be read (%s). Save it again.".formatted(what, Failures.reason(damaged)),
                    damaged);
        }
    }

    static JsonNode readTree(Path file) throws IOException {
        return MAPPER.readTree(Files.readAllBytes(file));
    }

    static <T> T convert(JsonNode tree, Class<T> type) throws IOException {
        if (!tree.isObject()) {
            throw new IOException("it holds no JSON object");
        }
        return MAPPER.treeToValue(tree, type);
    }
}
