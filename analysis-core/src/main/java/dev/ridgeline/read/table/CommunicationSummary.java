package dev.ridgeline.read.table;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.ridgeline.model.CaptureSink;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SourceStreams;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.read.io.Decimals;
import dev.ridgeline.result.RidgelineException;
import java.io.IOException;
import java.nio.file.Path;

/** Reads each collective's transit and wait time from {@code communication.json}. */
public final class CommunicationSummary {
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private CommunicationSummary() {}

    public static void read(Path file, CaptureSink sink, Progress progress) throws IOException {
        try (JsonParser parser = JSON.createParser(SourceStreams.openAsUtf8(file, progress))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT && "Communication Time Info".equals(parser.currentName())) {
                    // The entry's key is two levels up: step, kind, entry, this object.
                    JsonStreamContext entries =
                            parser.getParsingContext().getParent().getParent();
                    readTimes(parser, requireNonNullElse(entries.getCurrentName(), ""), sink);
                }
            }
        } catch (JsonProcessingException malformed) {
            long at = malformed.getLocation() == null
                    ? 0
                    : malformed.getLocation().getByteOffset();
            throw new RidgelineException(
                    "%s, byte %d is not valid JSON (%s). Export the profile again."
                            .formatted(file, at, malformed.getOriginalMessage()),
                    malformed);
        }
    }

    private static void readTimes(JsonParser parser, String entry, CaptureSink sink) throws IOException {
        long startNs = 0;
        long transitNs = Unknown.VALUE;
        long waitNs = Unknown.VALUE;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            switch (key) {
                case "Start Timestamp(us)" -> startNs = Decimals.scaled(parser.getText(), Decimals.MICROS);
                case "Transit Time(ms)" -> transitNs = Decimals.scaled(parser.getText(), Decimals.MILLIS);
                case "Wait Time(ms)" -> waitNs = Decimals.scaled(parser.getText(), Decimals.MILLIS);
                default -> {}
            }
            parser.skipChildren();
        }
        int at = entry.lastIndexOf('@');
        if (!entry.startsWith("Total Op Info")) {
            sink.addCollectiveTiming(
                    at < 0 ? entry : entry.substring(0, at),
                    startNs,
                    at < 0 ? null : entry.substring(at + 1),
                    transitNs,
                    waitNs);
        }
    }
}
