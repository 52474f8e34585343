package dev.ridgeline.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.ridgeline.io.AtomicFiles;
import dev.ridgeline.io.DamagedFileException;
import dev.ridgeline.io.ParseFaults;
import dev.ridgeline.model.UserException;
import dev.ridgeline.text.HasMessage;
import dev.ridgeline.text.Message;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Records as the small JSON files of a capture folder, and as the catalog's documents. A component's name is stored,
 * so it is never renamed. One that is added later must be nullable, and is null in older files.
 */
public final class JsonFiles {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .annotationIntrospector(new RequiredUnlessNullable())
            .addModule(NoteJson.module())
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .build();

    private JsonFiles() {}

    /** Has Jackson look into a record's class now, which it otherwise does when it first reads one. */
    public static void prepare(Class<?> type) {
        MAPPER.readerFor(type);
    }

    public static <T> T read(Path file, Class<T> type) throws IOException {
        return convert(readTree(file), type);
    }

    /** Readers see the old file or the new one, never a part. */
    public static void write(Path file, Object value) throws IOException {
        AtomicFiles.replace(file, unfinished -> Files.write(unfinished, MAPPER.writeValueAsBytes(value)));
    }

    /** With gzip, whose checksum shows damage. */
    static void writeCompressed(Path file, Object value) throws IOException {
        AtomicFiles.replace(file, unfinished -> {
            try (OutputStream plain = Files.newOutputStream(unfinished);
                    OutputStream out = new GZIPOutputStream(plain, 1 << 16)) {
                out.write(MAPPER.writeValueAsBytes(value));
            }
            return unfinished;
        });
    }

    static <T> T readCompressed(Path file, Class<T> type) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(Files.readAllBytes(file)), 1 << 16)) {
            return Optional.ofNullable(MAPPER.readValue(in.readAllBytes(), type))
                    .orElseThrow(() -> new DamagedFileException("common.not_json_object"));
        }
    }

    public static String toText(Object value) {
        return MAPPER.valueToTree(value).toString();
    }

    /** @param what names the document in an error */
    public static <T> T fromText(String json, Class<T> type, Message what) {
        try {
            return convert(MAPPER.readTree(json), type);
        } catch (IOException damaged) {
            throw new UserException(
                    "store.document_unreadable",
                    what,
                    damaged instanceof JsonProcessingException malformed ? worded(malformed) : damaged);
        }
    }

    static JsonNode readTree(Path file) throws IOException {
        try {
            return MAPPER.readTree(Files.readAllBytes(file));
        } catch (JsonProcessingException malformed) {
            throw worded(malformed);
        }
    }

    static <T> T convert(JsonNode tree, Class<T> type) throws IOException {
        if (!tree.isObject()) {
            throw new DamagedFileException("common.not_json_object");
        }
        try {
            return MAPPER.treeToValue(tree, type);
        } catch (JsonProcessingException unfit) {
            throw worded(unfit);
        }
    }

    private static IOException worded(JsonProcessingException fault) {
        return new DamagedFileException(
                "common.embedded",
                fault.getCause() instanceof HasMessage own ? own : ParseFaults.placeAndCauseOf(fault));
    }

    private static final class RequiredUnlessNullable extends JacksonAnnotationIntrospector {
        @Override
        public Boolean hasRequiredMarker(AnnotatedMember member) {
            return member instanceof AnnotatedParameter parameter
                    && member.getDeclaringClass().isRecord()
                    && parameter.getOwner().getParameterCount()
                            == member.getDeclaringClass().getRecordComponents().length
                    && !member.getDeclaringClass()
                            .getRecordComponents()[parameter.getIndex()]
                            .getAnnotatedType()
                            .isAnnotationPresent(Nullable.class);
        }
    }
}
