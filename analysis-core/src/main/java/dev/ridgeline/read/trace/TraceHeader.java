package dev.ridgeline.read.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ridgeline.dialect.CpuJobNames;
import dev.ridgeline.dialect.TraceEventNames;
import dev.ridgeline.io.ParseFaults;
import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.model.UserException;
import dev.ridgeline.read.io.DecimalParser;
import dev.ridgeline.text.WarningCode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What surrounds the events: nothing, or an object with members before and after {@code traceEvents}. */
final class TraceHeader {
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .build();

    private static final ObjectMapper JSON_TREES = new ObjectMapper();

    private static final int FIRST_EVENT_BYTES = 512;
    private static final int MOST_RANKS = 1 << 20;

    /** The stream just inside the events array, and how many bytes came before. */
    record Opened(InputStream events, long offset, boolean inObject, boolean inLines) {}

    private TraceHeader() {}

    static Opened open(Path file, InputStream source, SourceMetadata facts) throws IOException {
        PushbackInputStream in = new PushbackInputStream(source, FIRST_EVENT_BYTES);
        byte[] head = in.readNBytes(3);
        boolean hasMark = Arrays.equals(head, new byte[] {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF});
        long offset = hasMark ? head.length : 0;
        in.unread(hasMark ? new byte[0] : head);
        int first = in.read();
        for (; first >= 0 && EventBoundaries.isSpace((byte) first); first = in.read()) {
            offset++;
        }
        if (first < 0) {
            throw new UserException("read.empty", file);
        }
        in.unread(first);
        if (first != '{') {
            return new Opened(in, offset, false, false);
        }
        byte[] start = in.readNBytes(FIRST_EVENT_BYTES);
        in.unread(start);
        return TraceEventNames.startsWithEvent(new String(start, UTF_8))
                ? new Opened(in, offset, false, true)
                : openObject(file, in, offset, facts);
    }

    /** Reads the members that follow the events. Returns false if they are damaged. */
    static boolean readTrailer(InputStream rest, SourceMetadata facts) throws IOException {
        try (JsonParser parser =
                JSON.createParser(new SequenceInputStream(new ByteArrayInputStream("{\"\":0".getBytes(UTF_8)), rest))) {
            parser.nextToken();
            return !readMembers(parser, facts);
        } catch (JsonProcessingException | EOFException damaged) {
            return false;
        }
    }

    private static Opened openObject(Path file, InputStream in, long offset, SourceMetadata facts) throws IOException {
        try (JsonParser parser = JSON.createParser(in)) {
            parser.nextToken();
            if (!readMembers(parser, facts)) {
                throw new UserException("read.no_trace_events", file);
            }
            ByteArrayOutputStream unread = new ByteArrayOutputStream();
            long position = parser.currentLocation().getByteOffset();
            parser.releaseBuffered(unread);
            return new Opened(
                    new SequenceInputStream(new ByteArrayInputStream(unread.toByteArray()), in),
                    offset + position,
                    true,
                    false);
        } catch (JsonProcessingException damaged) {
            long at = damaged.getLocation() == null ? 0 : damaged.getLocation().getByteOffset();
            throw new UserException("read.invalid_header", file, offset + at, ParseFaults.causeOf(damaged), damaged);
        }
    }

    /** Reads up to the opening bracket of the events, and returns whether there was one. */
    private static boolean readMembers(JsonParser parser, SourceMetadata facts) throws IOException {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            if (key.equals("traceEvents") && value == JsonToken.START_ARRAY) {
                return true;
            } else if (key.equals("baseTimeNanoseconds") && value.isScalarValue()) {
                facts.timeBaseNs = Math.max(0, DecimalParser.scaled(parser.getText(), 0));
            } else if (key.equals("perturbedBy") && value == JsonToken.VALUE_STRING) {
                facts.note(WarningCode.PERTURBED, "read.perturbed");
            } else if (key.equals("distributedInfo") && value == JsonToken.START_OBJECT) {
                readDistributedInfo(JSON_TREES.readTree(parser), facts);
            } else if (key.equals("deviceProperties") && value == JsonToken.START_ARRAY) {
                JsonNode devices = JSON_TREES.readTree(parser);
                noteDevice(!devices.isEmpty(), facts);
            } else {
                parser.skipChildren();
            }
        }
        return false;
    }

    private static void readDistributedInfo(JsonNode info, SourceMetadata facts) {
        if (info.path("rank").asInt(-1) >= 0) {
            facts.rank = info.path("rank").asInt();
        }
        if (info.path("world_size").asInt(-1) > 0) {
            facts.worldSize = info.path("world_size").asInt();
        }
        Stream.of("backend", "backend_config")
                .flatMap(key -> info.findValuesAsText(key).stream())
                .forEach(backend -> noteDevice(CpuJobNames.needsDevice(backend), facts));
        for (JsonNode group : info.path("pg_config")) {
            String name = group.path("pg_name").asText("");
            String purpose = group.path("pg_desc").asText("");
            List<Integer> listed = group.path("ranks")
                    .valueStream()
                    .map(SmallJsonFiles::indexOf)
                    .filter(Objects::nonNull)
                    .toList();
            // A group of all ranks can go without a list.
            int size = group.path("pg_size").asInt();
            boolean hasAll = listed.isEmpty() && size <= MOST_RANKS && Objects.equals(size, facts.worldSize);
            facts.processGroups.add(new CommunicationGroup(
                    CommunicationGroup.idOf(name, purpose),
                    name,
                    purpose,
                    hasAll ? IntStream.range(0, size).boxed().toList() : listed));
        }
    }

    /** One sign of a device outweighs every sign of none. */
    private static void noteDevice(boolean seen, SourceMetadata facts) {
        facts.hasDevice = seen || Boolean.TRUE.equals(facts.hasDevice);
    }
}
