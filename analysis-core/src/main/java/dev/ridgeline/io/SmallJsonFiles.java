package dev.ridgeline.io;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.ridgeline.model.UserException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Small JSON documents from users and profilers, in which anything may be missing. */
public final class SmallJsonFiles {
    private static final int MAX_BYTES = 16 << 20;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS)
            .build();

    private SmallJsonFiles() {}

    /** People type some of these files, so comments and trailing commas are allowed. */
    public static JsonNode read(Path file) {
        try (InputStream in = SourceStreams.open(file, Progress.NONE)) {
            byte[] json = in.readNBytes(MAX_BYTES + 1);
            if (json.length > MAX_BYTES) {
                throw invalid(file, new DamagedFileException("read.json_limit", MAX_BYTES >> 20));
            }
            return JSON.readTree(json);
        } catch (JsonProcessingException malformed) {
            throw invalid(file, new DamagedFileException("common.embedded", ParseFaults.placeAndCauseOf(malformed)));
        } catch (IOException failure) {
            throw SourceStreams.unreadable(file, failure);
        }
    }

    private static UserException invalid(Path file, DamagedFileException cause) {
        return new UserException("read.json_file", file, cause);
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
