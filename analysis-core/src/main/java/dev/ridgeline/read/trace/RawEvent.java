package dev.ridgeline.read.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.ridgeline.model.Missing;
import dev.ridgeline.read.io.DecimalParser;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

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

    /** Where the value of a field lies. */
    record Value(int field, int start, int end) {}

    /**
     * What events of one layout share.
     *
     * @param opening how far before the first argument's value their object starts
     * @param closing how far after the last one's it ends
     */
    record Layout(ArgumentKey[] keys, int opening, int closing) {}

    private static final int[] ABSENT = new int[2 * FIRST_ARGUMENT];

    byte[] bytes = new byte[0];

    /** Each field's start and end. It never shrinks, so it has room for every layout that was read. */
    private int[] bounds = ABSENT.clone();

    private Layout layout = new Layout(new ArgumentKey[0], 0, 0);
    private final List<Value> valuesRead = new ArrayList<>();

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
        valuesRead.clear();
        List<ArgumentKey> keys = new ArrayList<>();
        int opening = 0;
        int closing = 0;
        parser.nextToken();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            int field = fieldOf(key);
            int start = parser.valueStart(token);
            if (field != ARGUMENTS || token != JsonToken.START_OBJECT) {
                add(
                        field == ARGUMENTS || token == JsonToken.VALUE_NULL ? IGNORED : field,
                        start,
                        parser.skipValue(token));
            } else if (readArguments(parser, keys)) {
                opening = start(FIRST_ARGUMENT) - start;
                closing = parser.position() - end(FIRST_ARGUMENT + keys.size() - 1);
            }
        }
        setLayout(new Layout(keys.toArray(ArgumentKey[]::new), opening, closing));
    }

    /** Those of the last {@link #read}, in the text's order. */
    List<Value> valuesRead() {
        return valuesRead;
    }

    Layout layout() {
        return layout;
    }

    /** Completes the event, once its values are set. */
    void setLayout(Layout known) {
        layout = known;
        if (known.keys.length > 0) {
            set(ARGUMENTS, start(FIRST_ARGUMENT) - known.opening, end(fieldCount() - 1) + known.closing);
        }
    }

    void clear(byte[] source) {
        bytes = source;
        System.arraycopy(ABSENT, 0, bounds, 0, 2 * FIRST_ARGUMENT);
    }

    void set(int field, int start, int end) {
        bounds[2 * field] = start;
        bounds[2 * field + 1] = end;
    }

    boolean has(int field) {
        return end(field) > 0;
    }

    int start(int field) {
        return bounds[2 * field];
    }

    int end(int field) {
        return bounds[2 * field + 1];
    }

    int fieldCount() {
        return FIRST_ARGUMENT + layout.keys.length;
    }

    ArgumentKey key(int field) {
        return layout.keys[field - FIRST_ARGUMENT];
    }

    /** The argument's field, or -1. */
    int argument(String name) {
        for (int field = FIRST_ARGUMENT; field < fieldCount(); field++) {
            if (key(field).name().equals(name)) {
                return field;
            }
        }
        return -1;
    }

    /** The field times ten to the {@code shift}, whether it is quoted or not. */
    long number(int field, int shift) {
        return has(field) ? DecimalParser.scaled(bytes, start(field), end(field), shift) : Missing.VALUE;
    }

    /** The field with its escapes decoded; empty if it is absent. */
    String text(int field) {
        String raw = new String(bytes, start(field), end(field) - start(field), UTF_8);
        return raw.indexOf('\\') < 0 || bytes[start(field) - 1] != '"' ? raw : unescape(raw);
    }

    /** Returns whether it has any. Of a repeated key the last counts, as it does for the other fields. */
    private boolean readArguments(OffsetJsonParser parser, List<ArgumentKey> keys) throws IOException {
        keys.clear();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            add(FIRST_ARGUMENT + keys.size(), parser.valueStart(token), parser.skipValue(token));
            keys.add(new ArgumentKey(key));
        }
        return !keys.isEmpty();
    }

    private void add(int field, int start, int end) {
        bounds = IntArrays.grow(bounds, 2 * field + 2);
        set(field, start, end);
        valuesRead.add(new Value(field, start, end));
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
