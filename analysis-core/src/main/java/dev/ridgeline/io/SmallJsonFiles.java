package dev.ridgeline.io;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Small JSON documents from users and profilers, in which anything may be missing. */
public final class SmallJsonFiles {
    private static final int MAX_BYTES = 16 << 20;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private SmallJsonFiles() {}

    /** A missing node if the file is not JSON. */
    public static JsonNode read(Path file) {
        try (InputStream in = SourceStreams.open(file, Progress.NONE)) {
            return parse(in.readNBytes(MAX_BYTES));
        } catch (IOException failure) {
            throw SourceStreams.unreadable(file, failure);
        }
    }

    /** A missing node if the bytes are not JSON. */
    public static JsonNode parse(byte[] json) {
        try {
            return JSON.readTree(json);
        } catch (IOException malformed) {
            return MissingNode.getInstance();
        }
    }

    /** A number from 0 up, quoted or not, such as a rank. */
    public static @Nullable Integer indexOf(JsonNode value) {
        long number = value.asLong(-1);
        return number < 0 || number > Integer.MAX_VALUE ? null : (int) number;
    }

    /** Null for text that is missing or empty. */
    public static @Nullable String textOf(JsonNode value) {
        return value.asText("").isEmpty() ? null : value.asText();
    }
}
