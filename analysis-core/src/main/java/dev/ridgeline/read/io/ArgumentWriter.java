package dev.ridgeline.read.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.model.Missing;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the arguments of slices that come from tables, one JSON object after another. */
public final class ArgumentWriter {
    /** Longer values are shapes and call stacks, which repeat. */
    private static final int SHORT_CHARS = 32;

    private static final int REMEMBERED_BYTES = 4 << 20;

    private final Map<String, byte[]> escaped = new HashMap<>();
    /** Each name with its comma, quotes and colon. */
    private final Map<String, byte[]> members = new HashMap<>();

    private int escapedBytes;
    private byte[] json = new byte[1024];
    private int length;

    /** Leaves out a value that is missing. */
    public ArgumentWriter put(String name, @Nullable String value) {
        if (value != null && !value.isEmpty() && !value.equals("N/A")) {
            startMember(name);
            if (value.length() > SHORT_CHARS || !appendIfPlain(value)) {
                append(rememberQuoted(value));
            }
        }
        return this;
    }

    /** For a value that {@link #quoted} has made. */
    public ArgumentWriter putQuoted(String name, byte @Nullable [] value) {
        if (value != null) {
            startMember(name);
            append(value);
        }
        return this;
    }

    /** The text as a JSON string. */
    public static byte[] quoted(String text) {
        return ('"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"').getBytes(UTF_8);
    }

    public ArgumentWriter put(String name, long value) {
        if (value != Missing.VALUE) {
            startMember(name);
            length = NumberOutput.outputLong(value, json, length);
        }
        return this;
    }

    /** Writes the value over ten to the {@code decimals}, without trailing zeros. */
    public ArgumentWriter putDecimal(String name, long scaled, int decimals) {
        startMember(name);
        long one = 1;
        for (int place = 0; place < decimals; place++) {
            one *= 10;
        }
        if (scaled < 0 && scaled > -one) {
            json[length++] = '-';
        }
        int point = NumberOutput.outputLong(scaled / one, json, length);
        length = point;
        if (scaled % one != 0) {
            // The leading 1 keeps the fraction's leading zeros, and then makes way for the point.
            length = NumberOutput.outputLong(one + Math.abs(scaled % one), json, point);
            json[point] = '.';
            while (json[length - 1] == '0') {
                length--;
            }
        }
        return this;
    }

    /** Ends the object and returns its reference in the batch; {@link Missing#VALUE} if it is empty. */
    public long addTo(EventBatch batch) {
        if (length == 0) {
            return Missing.VALUE;
        }
        json[0] = '{';
        json[length] = '}';
        long reference = batch.arguments.add(json, 0, length + 1);
        length = 0;
        return reference;
    }

    private void startMember(String name) {
        byte[] member = members.get(name);
        append(member != null ? member : members.computeIfAbsent(name, ArgumentWriter::memberOf));
    }

    private static byte[] memberOf(String name) {
        return (',' + new String(quoted(name), UTF_8) + ':').getBytes(UTF_8);
    }

    /** Leaves room for a short value and the punctuation around it. */
    private void append(byte[] text) {
        if (length + text.length + 2 * SHORT_CHARS > json.length) {
            json = ByteArrays.grow(json, length + text.length + 2 * SHORT_CHARS, length);
        }
        System.arraycopy(text, 0, json, length, text.length);
        length += text.length;
    }

    private boolean appendIfPlain(String value) {
        for (int at = 0; at < value.length(); at++) {
            char next = value.charAt(at);
            if (next < ' ' || next > '~' || next == '"' || next == '\\') {
                return false;
            }
            json[length + 1 + at] = (byte) next;
        }
        json[length] = '"';
        length += value.length() + 2;
        json[length - 1] = '"';
        return true;
    }

    private byte[] rememberQuoted(String text) {
        byte[] known = escaped.get(text);
        if (known != null) {
            return known;
        }
        if (escapedBytes > REMEMBERED_BYTES) {
            escaped.clear();
            escapedBytes = 0;
        }
        byte[] bytes = quoted(text);
        escaped.put(text, bytes);
        escapedBytes += bytes.length + SHORT_CHARS;
        return bytes;
    }
}
