package dev.ridgeline.read.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SourceStreams;
import dev.ridgeline.result.RidgelineException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a CSV file was saved.
 *
 * @param headerLine how many lines, such as a title, come before the header
 */
record CsvShape(Charset charset, char separator, int headerLine) {
    private static final int SEARCHED_LINES = 50;
    private static final int SEARCHED_CHARS = 1 << 20;

    /** @param landmarks column names, of which the header has at least one */
    static CsvShape of(Path file, List<String> landmarks) throws IOException {
        Charset charset = charsetOf(file);
        Set<String> wanted = landmarks.stream().map(CsvShape::normalize).collect(Collectors.toSet());
        char[] head = new char[SEARCHED_CHARS];
        int length = 0;
        try (Reader reader = new InputStreamReader(SourceStreams.open(file, Progress.NONE), charset)) {
            for (int count = 0;
                    count >= 0 && length < head.length;
                    count = reader.read(head, length, head.length - length)) {
                length += count;
            }
        }
        List<String> lines =
                new String(head, 0, length).lines().limit(SEARCHED_LINES).toList();
        for (int line = 0; line < lines.size(); line++) {
            for (char separator : new char[] {',', ';', '\t', '|'}) {
                String[] cells = lines.get(line).split(Pattern.quote(String.valueOf(separator)), -1);
                if (cells.length > 1
                        && Arrays.stream(cells).map(CsvShape::normalize).anyMatch(wanted::contains)) {
                    return new CsvShape(charset, separator, line);
                }
            }
        }
        throw new RidgelineException(
                "%s: none of its first %d lines is a header with the column \"%s\". Export the profile again."
                        .formatted(file, SEARCHED_LINES, landmarks.get(0)));
    }

    /** Headers are compared without case, spaces and punctuation. */
    static String normalize(String header) {
        return header.toLowerCase(Locale.ROOT)
                .replace('µ', 'u')
                .replace('μ', 'u')
                .replaceAll("[^\\p{L}\\p{N}%]", "");
    }

    /** Chinese Windows saves GBK, which is told from UTF-8 only by not being valid as that. */
    private static Charset charsetOf(Path file) throws IOException {
        try (InputStream in = new BufferedInputStream(SourceStreams.open(file, Progress.NONE))) {
            in.mark(2);
            int mark = in.read() << 8 | in.read();
            if (mark == 0xFFFE || mark == 0xFEFF) {
                return StandardCharsets.UTF_16;
            }
            in.reset();
            new InputStreamReader(in, UTF_8.newDecoder()).transferTo(Writer.nullWriter());
            return UTF_8;
        } catch (CharacterCodingException notUtf8) {
            return Charset.forName("GB18030");
        }
    }
}
