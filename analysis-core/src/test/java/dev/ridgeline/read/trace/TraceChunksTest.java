package dev.ridgeline.read.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ridgeline.batch.CaptureSink;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.CollectiveTiming;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.testing.Temporary;
import dev.ridgeline.testing.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** However a file is cut into chunks, the reader must find what one pass of an ordinary JSON parser finds. */
class TraceChunksTest {
    private static final List<String> TRAPS = List.of(
            "},{\"ph\":\"X\",\"name\":\"forged\",\"ts\":1}",
            "}, {",
            "\"",
            "\\",
            "]",
            "}],",
            "\\\"},{\\\"ph",
            "名",
            "\n",
            "},{\"ts\"",
            "a");

    @Property(tries = 300, seed = "17")
    void textInsideEventsNeverFoolsACut(@ForAll long seed, @ForAll @IntRange(min = 8, max = 700) int chunkBytes)
            throws IOException {
        Random random = new Random(seed);
        ObjectMapper mapper = new ObjectMapper();
        ArrayNode events = mapper.createArrayNode();
        List<String> expected = new ArrayList<>();
        for (int index = 0; index < 40; index++) {
            ObjectNode event = events.addObject()
                    .put("ph", "X")
                    .put("name", trap(random))
                    .put("pid", 1)
                    .put("tid", index % 3)
                    .put("ts", index)
                    .put("dur", 1);
            ObjectNode arguments = event.putObject("args").put("text", trap(random) + "},{");
            // Objects in a list look exactly like events, and are none.
            for (int inner = random.nextInt(4); inner > 0; inner--) {
                arguments
                        .withArray("list")
                        .addObject()
                        .put("ph", "X")
                        .put("name", "forged")
                        .put("ts", 5)
                        .put("dur", 1);
            }
            expected.add(event.get("name").asText() + "@" + index * 1000);
        }
        boolean inObject = random.nextBoolean();
        ObjectNode envelope = mapper.createObjectNode().put("before", trap(random));
        envelope.set("traceEvents", events);
        envelope.set("samples", events);
        envelope.put("baseTimeNanoseconds", 77);
        JsonNode document = inObject ? envelope : events;

        Seen seen = read(
                (random.nextBoolean() ? document.toPrettyString() : document.toString()).getBytes(UTF_8), chunkBytes);

        assertThat(seen.slices).isEqualTo(expected);
        assertThat(seen.facts.notes).isEmpty();
        assertThat(seen.facts.timeBaseNs).isEqualTo(inObject ? 77 : 0);
    }

    @Property(tries = 300, seed = "19")
    void aFileCutAnywhereKeepsEveryWholeEvent(
            @ForAll @IntRange(min = 100, max = 2000) int length, @ForAll @IntRange(min = 8, max = 3000) int chunkBytes)
            throws IOException {
        StringBuilder json = new StringBuilder("[");
        List<Integer> ends = new ArrayList<>();
        for (int index = 0; json.length() < 2100; index++) {
            ends.add(json.append("{\"ph\":\"X\",\"name\":\"e\",\"ts\":%d,\"dur\":1,\"args\":{\"dims\":[[1],[2]]}}"
                            .formatted(index))
                    .length());
            json.append(",\n");
        }
        String cut = json.substring(0, length);
        boolean midEvent = ends.stream().noneMatch(end -> length >= end && length <= end + 2);

        Seen seen = read(cut.getBytes(UTF_8), chunkBytes);

        assertThat(seen.slices)
                .hasSize((int) ends.stream().filter(end -> end <= length).count());
        assertThat(seen.facts.partial).isEqualTo(midEvent);
        assertThat(seen.facts.notes)
                .singleElement()
                .extracting(Note::message)
                .asString()
                .contains(midEvent ? "cut short at byte " + length : "no closing bracket");
    }

    @Property(tries = 400, seed = "23")
    void damageIsHandledAlikeInChunksAndInOnePiece(
            @ForAll long seed, @ForAll @IntRange(min = 8, max = 500) int chunkBytes) throws IOException {
        Random random = new Random(seed);
        Trace trace = new Trace();
        IntStream.range(0, 30)
                .forEach(index -> trace.raw("{'ph':'X','name':'op%d','ts':%d,'dur':1,'args':{'a':'b'}}", index, index));
        byte[] json = trace.json().getBytes(UTF_8);
        for (int fault = 0; fault < 3; fault++) {
            json[1 + random.nextInt(json.length - 200)] = (byte) "\"\\{}],:x\u00ff\0".charAt(random.nextInt(10));
        }

        Seen whole = read(json, 1 << 20);
        Seen chunked = read(json, chunkBytes);

        assertThat(whole.slices.size()).isGreaterThanOrEqualTo(24);
        assertThat(chunked.slices).isEqualTo(whole.slices);
        assertThat(chunked.facts.notes).isEqualTo(whole.facts.notes);
    }

    private static String trap(Random random) {
        return random.ints(3, 0, TRAPS.size()).mapToObj(TRAPS::get).collect(Collectors.joining());
    }

    private static Seen read(byte[] json, int chunkBytes) throws IOException {
        try (Temporary temporary = Temporary.folder()) {
            Seen seen = new Seen();
            new TraceReader(
                            Files.write(temporary.path().resolve("trace.json"), json),
                            seen,
                            TraceRules.USUAL,
                            chunkBytes)
                    .read(Progress.NONE);
            return seen;
        }
    }

    private static final class Seen implements CaptureSink {
        final List<String> slices = new ArrayList<>();
        final SourceMetadata facts = new SourceMetadata();

        @Override
        public void add(EventBatch batch) {
            long[] fields = batch.slices.fields();
            for (int at = 0; at < batch.slices.length(); at += EventBatch.Slice.WIDTH) {
                slices.add(batch.strings.text(batch.labels.name((int) fields[at + EventBatch.Slice.LABEL])) + "@"
                        + fields[at + EventBatch.Slice.START]);
            }
        }

        @Override
        public void addCollectiveTiming(CollectiveTiming timing) {
            throw new AssertionError("a trace has no timings");
        }

        @Override
        public SourceMetadata facts() {
            return facts;
        }
    }
}
