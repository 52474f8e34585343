package dev.ridgeline.read.table;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.ridgeline.io.ParseFaults;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.UserException;
import dev.ridgeline.read.io.DecimalParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads each collective's times and traffic from {@code communication.json}. */
public final class CommunicationSummary {
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final Consumer<CollectiveTiming> timings;
    private @Nullable String openEntry;
    private CollectiveTiming open = new CollectiveTiming();

    private CommunicationSummary(Consumer<CollectiveTiming> timings) {
        this.timings = timings;
    }

    /** Is at the start of an object; {@code entry} is the key of the object around it. */
    interface ObjectVisitor {
        void visit(JsonParser parser, String key, String entry) throws IOException;
    }

    public static void read(Path file, Consumer<CollectiveTiming> timings, Progress progress) throws IOException {
        CommunicationSummary reader = new CommunicationSummary(timings);
        forEachObject(file, progress, reader::visit);
        reader.finishEntry();
    }

    private void visit(JsonParser parser, String key, String entry) throws IOException {
        boolean hasTimes = key.equals("Communication Time Info");
        if ((!hasTimes && !key.equals("Communication Bandwidth Info")) || entry.startsWith("Total Op Info")) {
            return;
        }
        if (!entry.equals(openEntry) || (hasTimes && open.roughStartNs != Missing.VALUE)) {
            finishEntry();
            startEntry(entry, parser.getParsingContext());
        }
        if (hasTimes) {
            Map<String, String> values = valuesOf(parser);
            open.roughStartNs =
                    DecimalParser.scaled(values.getOrDefault("Start Timestamp(us)", "0"), DecimalParser.MICROS);
            open.elapsedNs = millis(values, "Elapse Time(ms)");
            open.transitNs = millis(values, "Transit Time(ms)");
            open.waitNs = millis(values, "Wait Time(ms)");
            return;
        }
        for (String transport = parser.nextFieldName(); transport != null; transport = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                Map<String, String> values = valuesOf(parser);
                open.addTransport(
                        transport,
                        DecimalParser.scaled(values.getOrDefault("Transit Size(MB)", ""), DecimalParser.MEGA),
                        millis(values, "Transit Time(ms)"));
            } else {
                parser.skipChildren();
            }
        }
    }

    private void startEntry(String entry, JsonStreamContext place) {
        int at = entry.lastIndexOf('@');
        openEntry = entry;
        open = new CollectiveTiming();
        open.name = at < 0 ? entry : entry.substring(0, at);
        open.group = at < 0 ? null : entry.substring(at + 1);
        for (JsonStreamContext outer = place; outer != null; outer = outer.getParent()) {
            open.setStepFrom(requireNonNullElse(outer.getCurrentName(), ""));
        }
    }

    private void finishEntry() {
        if (openEntry != null) {
            timings.accept(open);
        }
    }

    private static long millis(Map<String, String> values, String key) {
        return DecimalParser.scaled(values.getOrDefault(key, ""), DecimalParser.MILLIS);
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
