package dev.ridgeline.read.table;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.io.ParseFaults;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.UserException;
import dev.ridgeline.read.io.DecimalParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Reads each collective's transit and wait time from {@code communication.json}. */
public final class CommunicationSummary {
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private CommunicationSummary() {}

    /** Is at the start of an object; {@code entry} is the key of the object around it. */
    interface ObjectVisitor {
        void visit(JsonParser parser, String key, String entry) throws IOException;
    }

    public static void read(Path file, CaptureSink sink, Progress progress) throws IOException {
        forEachObject(file, progress, (parser, key, entry) -> {
            if (key.equals("Communication Time Info") && !entry.startsWith("Total Op Info")) {
                Map<String, String> values = valuesOf(parser);
                int at = entry.lastIndexOf('@');
                sink.addCollectiveTiming(
                        at < 0 ? entry : entry.substring(0, at),
                        DecimalParser.scaled(values.getOrDefault("Start Timestamp(us)", "0"), DecimalParser.MICROS),
                        at < 0 ? null : entry.substring(at + 1),
                        DecimalParser.scaled(values.getOrDefault("Transit Time(ms)", ""), DecimalParser.MILLIS),
                        DecimalParser.scaled(values.getOrDefault("Wait Time(ms)", ""), DecimalParser.MILLIS));
            }
        });
    }

    static void forEachObject(Path file, Progress progress, ObjectVisitor visitor) throws IOException {
        try (JsonParser parser = JSON.createParser(SourceStreams.openAsUtf8(file, progress))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT && parser.currentName() != null) {
                    JsonStreamContext entries =
                            parser.getParsingContext().getParent().getParent();
                    visitor.visit(parser, parser.currentName(), requireNonNullElse(entries.getCurrentName(), ""));
                }
            }
        } catch (JsonProcessingException malformed) {
            long at = malformed.getLocation() == null
                    ? 0
                    : malformed.getLocation().getByteOffset();
            throw new UserException("read.invalid_json", file, at, ParseFaults.causeOf(malformed), malformed);
        }
    }

    /** Reads the rest of the current object. */
    static Map<String, String> valuesOf(JsonParser parser) throws IOException {
        Map<String, String> values = new HashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            values.put(key, parser.getText());
            parser.skipChildren();
        }
        return values;
    }
}
