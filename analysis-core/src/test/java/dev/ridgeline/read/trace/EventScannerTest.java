package dev.ridgeline.read.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The scanner may decline anything that it has not learnt, but what it accepts, Jackson must accept and find in the same places. */
class EventScannerTest {
    private static final List<String> KEYS = List.of(
            "ph",
            "name",
            "cat",
            "pid",
            "tid",
            "ts",
            "dur",
            "id",
            "id2",
            "bp",
            "Input Dims",
            "a key of more than sixteen bytes",
            "a key of less than sixteen bytes",
            "");
    private static final List<String> SCALARS = List.of(
            "0",
            "-1",
            "1736412474860768.630",
            "1e3",
            "-0.5E-2",
            "12345678",
            "true",
            "false",
            "null",
            "\"\"",
            "\"X\"",
            "\"a;\\r\\n\\\"b\\\\\"",
            "\"\\u540d名é\"",
            "\"aten::convolution_backward\"");
    private static final byte[] NOISE =
            "\"\\{}[],: 0-.eEun\n\t\0\u007f\u0080\u00c0\u00e5\u00ed\u00f0/9:".getBytes(ISO_8859_1);

    private final EventScanner scanner = new EventScanner();
    private final RawEvent scanned = new RawEvent();

    @Property(tries = 2000, seed = "29")
    void anEventOfALearntLayoutIsAccepted(@ForAll long seed) throws IOException {
        byte[] json = event(new Random(seed));
        learn(json);
        assertThat(agreesIfAccepted(json)).isTrue();
        assertThat(agreesIfAccepted(new String(json, UTF_8)
                        .replace("12345678", "-7.25")
                        .replace("\"X\"", "\"}, {\"")
                        .getBytes(UTF_8)))
                .isTrue();
    }

    @Test
    void layoutsThatBeginAlikeStayApart() throws IOException {
        List<String> events = List.of(
                "{\"ts\": 1}",
                "{\"ts\": \"1\"}",
                "{\"ts\": null}",
                "{\"ts\": true}",
                "{\"ts\":  1}",
                "{\"ts\": 1, \"args\": [1]}",
                "{\"ts\": 1, \"args\": {}}",
                "{\"ts\": 1, \"args\": {\"ts\": 2}}",
                "{\"ts\": 1, \"args\": {\"a\": 2}, \"args\": {\"b\": 3}}");
        for (String event : events) {
            assertThat(agreesIfAccepted(event.getBytes(UTF_8))).as(event).isFalse();
            learn(event.getBytes(UTF_8));
        }
        for (String event : events) {
            assertThat(agreesIfAccepted(event.getBytes(UTF_8))).as(event).isTrue();
        }
    }

    @Property(tries = 20_000, seed = "31")
    void nothingIsAcceptedThatJacksonRefuses(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] json = event(random);
        learn(json);
        for (int fault = random.nextInt(3); fault >= 0; fault--) {
            json[1 + random.nextInt(json.length - 1)] = NOISE[random.nextInt(NOISE.length)];
        }
        agreesIfAccepted(random.nextInt(4) == 0 ? Arrays.copyOf(json, 1 + random.nextInt(json.length)) : json);
    }

    @Test
    void ofManyLayoutsTheOldOnesAreForgotten() throws IOException {
        IntFunction<byte[]> event =
                key -> "{\"ts\":1,\"args\":{\"k%d\":1}}".formatted(key).getBytes(UTF_8);
        for (int key = 0; key < 5000; key++) {
            learn(event.apply(key));
            assertThat(agreesIfAccepted(event.apply(key))).isTrue();
        }
        assertThat(agreesIfAccepted(event.apply(0))).isFalse();
    }

    private void learn(byte[] json) throws IOException {
        byte[] bytes = padded(json);
        try (OffsetJsonParser parser = OffsetJsonParser.insideArray(bytes, 1, 1 + json.length)) {
            scanned.read(parser, bytes);
            scanner.learn(scanned, 1, parser.position());
        }
    }

    private static byte[] padded(byte[] json) {
        byte[] bytes = new byte[1 + json.length + EventScanner.PADDING];
        System.arraycopy(json, 0, bytes, 1, json.length);
        return bytes;
    }

    private boolean agreesIfAccepted(byte[] json) throws IOException {
        byte[] bytes = padded(json);
        int end = scanner.scan(bytes, 1, scanned);
        if (end == JsonValues.DECLINED) {
            return false;
        }
        try (OffsetJsonParser parser = OffsetJsonParser.insideArray(bytes, 1, 1 + json.length)) {
            RawEvent parsed = new RawEvent();
            parsed.read(parser, bytes);
            assertThat(end).isEqualTo(parser.position());
            assertThat(fieldsOf(scanned)).isEqualTo(fieldsOf(parsed));
        }
        return true;
    }

    private static List<String> fieldsOf(RawEvent event) {
        return IntStream.range(0, event.fieldCount())
                .filter(field -> field != RawEvent.IGNORED)
                .mapToObj(field -> (field < RawEvent.FIRST_ARGUMENT
                                ? field
                                : event.key(field).name()) + " " + event.start(field) + "-" + event.end(field))
                .toList();
    }

    private static byte[] event(Random random) {
        String members = members(random, 0);
        String arguments = "\"args\":" + space(random) + "{" + members(random, 0) + "}";
        return ("{"
                        + (members.isEmpty()
                                ? arguments
                                : random.nextBoolean() ? members + "," + arguments : arguments + "," + members)
                        + "}")
                .getBytes(UTF_8);
    }

    private static String members(Random random, int depth) {
        return IntStream.range(0, random.nextInt(6 - depth))
                .mapToObj(member -> space(random) + "\"" + KEYS.get(random.nextInt(KEYS.size())) + "\":" + space(random)
                        + value(random, depth) + space(random))
                .collect(Collectors.joining(","));
    }

    private static String value(Random random, int depth) {
        return switch (depth > 2 ? 2 : random.nextInt(10)) {
            case 0 -> "{" + members(random, depth + 1) + "}";
            case 1 ->
                IntStream.range(0, random.nextInt(3))
                        .mapToObj(element -> space(random) + value(random, depth + 1))
                        .collect(Collectors.joining(",", "[", "]"));
            default -> SCALARS.get(random.nextInt(SCALARS.size()));
        };
    }

    private static String space(Random random) {
        return List.of("", "", " ", "\r\n\t ").get(random.nextInt(4));
    }
}
