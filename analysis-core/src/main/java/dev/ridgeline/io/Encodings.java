package dev.ridgeline.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import dev.ridgeline.text.InvalidValueException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the character encoding of text that does not state it. */
public final class Encodings {
    /** ICU looks at no more than this. */
    public static final int DETECTED_BYTES = 8_000;

    /** With any other allowed, ICU gets nearly every GBK table wrong. */
    private static final Set<String> DETECTED = Set.of("UTF-8", "UTF-16BE", "UTF-16LE", "GB18030");

    private Encodings() {}

    public static Charset detect(byte[] text) {
        return likelyEncodings(text).findFirst().orElse(UTF_8);
    }

    /** A file name is too short for ICU's statistics: it takes the GBK bytes of 训练 for UTF-8, which they are not. */
    public static String decodeFileName(byte[] name) {
        return new String(
                name,
                likelyEncodings(name)
                        .filter(charset -> Arrays.equals(new String(name, charset).getBytes(charset), name))
                        .findFirst()
                        .orElse(UTF_8));
    }

    private static Stream<Charset> likelyEncodings(byte[] text) {
        return Arrays.stream(new CharsetDetector().setText(text).detectAll())
                .map(CharsetMatch::getName)
                .filter(DETECTED::contains)
                .map(Charset::forName);
    }

    /** @throws InvalidValueException if Java has no such encoding */
    public static Charset named(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw new InvalidValueException("read.unknown_encoding", name);
        }
    }
}
