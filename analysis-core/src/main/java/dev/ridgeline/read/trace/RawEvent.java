package dev.ridgeline.read.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.ridgeline.model.Missing;
import dev.ridgeline.read.io.DecimalParser;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;

/** Where the fields of one event lie in a chunk's bytes. It is refilled for every event. */
final class RawEvent {
    static final int PHASE = 0;
    static final int NAME = 1;
    static final int CATEGORY = 2;
    static final int PROCESS = 3;
    static final int THREAD = 4;
    static final int TIME = 5;
    static final int DURATION = 6;
    static final int ID = 7;
    static final int ARGUMENTS = 8;
    static final int BINDING_POINT = 9;
    static final int BIND_ID = 10;
    static final int FLOW_IN = 11;
    static final int FLOW_OUT = 12;
    static final int IGNORED = 13;

    /** Each member of the arguments object is one more field, from here on. */
    static final int FIRST_ARGUMENT = 14;

    private static final int[] ABSENT = new int[FIRST_ARGUMENT];

    byte[] bytes = new byte[0];

    private int[] starts = new int[32];
    private int[] ends = new int[32];
    private JsonKeyCache.Key[] keys = new JsonKeyCache.Key[32];
    private int fields;

    static int fieldOf(String key) {
        return switch (key) {
            case "ph" -> PHASE;
            case "name" -> NAME;
            case "cat" -> CATEGORY;
            case "pid" -> PROCESS;
            case "tid" -> THREAD;
            case "ts" -> TIME;
            case "dur" -> DURATION;
            case "id", "id2" -> ID;
            case "args" -> ARGUMENTS;
            case "bp" -> BINDING_POINT;
            case "bind_id" -> BIND_ID;
            case "flow_in" -> FLOW_IN;
            case "flow_out" -> FLOW_OUT;
            default -> IGNORED;
        };
    }

    /** Reads the event whose opening brace is the parser's next token. */
    void read(OffsetJsonParser parser, byte[] source) throws IOException {
        clear(source);
        parser.nextToken();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            int field = fieldOf(key);
            int start = parser.valueStart(token);
            if (field == ARGUMENTS && token == JsonToken.START_OBJECT) {
                readArguments(parser);
                set(field, start, parser.position());
            } else {
                int end = parser.skipValue(token);
                set(field == ARGUMENTS || token == JsonToken.VALUE_NULL ? IGNORED : field, start, end);
            }
        }
    }

    void clear(byte[] source) {
        bytes = source;
        System.arraycopy(ABSENT, 0, starts, 0, FIRST_ARGUMENT);
        System.arraycopy(ABSENT, 0, ends, 0, FIRST_ARGUMENT);
        fields = FIRST_ARGUMENT;
    }

    void set(int field, int start, int end) {
        starts[field] = start;
        ends[field] = end;
    }

    void addArgument(JsonKeyCache.Key key, int start, int end) {
        if (fields == keys.length) {
            starts = Arrays.copyOf(starts, fields * 2);
            ends = Arrays.copyOf(ends, fields * 2);
            keys = Arrays.copyOf(keys, fields * 2);
        }
        keys[fields] = key;
        set(fields++, start, end);
    }

    boolean has(int field) {
        return ends[field] > 0;
    }

    int start(int field) {
        return starts[field];
    }

    int end(int field) {
        return ends[field];
    }

    int fieldCount() {
        return fields;
    }

    JsonKeyCache.Key key(int field) {
        return keys[field];
    }

    /** The argument's field, or -1. */
    int argument(String name) {
        for (int field = FIRST_ARGUMENT; field < fields; field++) {
            if (keys[field].name.equals(name)) {
                return field;
            }
        }
        return -1;
    }

    /** The field times ten to the {@code shift}, whether it is quoted or not. */
    long number(int field, int shift) {
        return has(field) ? DecimalParser.scaled(bytes, starts[field], ends[field], shift) : Missing.VALUE;
    }

    /** The field with its escapes decoded; empty if it is absent. */
    String text(int field) {
        String raw = new String(bytes, starts[field], ends[field] - starts[field], UTF_8);
        return raw.indexOf('\\') < 0 || bytes[starts[field] - 1] != '"' ? raw : unescape(raw);
    }

    private void readArguments(OffsetJsonParser parser) throws IOException {
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            int start = parser.valueStart(token);
            addArgument(new JsonKeyCache.Key(key), start, parser.skipValue(token));
        }
    }

    /** The parser has already checked the escapes. */
    private static String unescape(String raw) {
        StringBuilder text = new StringBuilder(raw.length());
        int at = 0;
        while (at < raw.length()) {
            char next = raw.charAt(at++);
            if (next != '\\') {
                text.append(next);
            } else if (raw.charAt(at) == 'u') {
                text.append((char) HexFormat.fromHexDigits(raw, at + 1, at + 5));
                at += 5;
            } else {
                int control = "bfnrt".indexOf(raw.charAt(at));
                text.append(control < 0 ? raw.charAt(at) : "\b\f\n\r\t".charAt(control));
                at++;
            }
        }
        return text.toString();
    }
}
