package dev.ridgeline.read.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SourceStreams;
import dev.ridgeline.result.RidgelineException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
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
record CsvShape(Charset charset, char separator, int headerLine, boolean endsInLineBreak) {
    private static final int SEARCHED_LINES = 50;
    private static final int SEARCHED_CHARS = 1 << 20;

    /** @param landmarks column names, of which the header has at least one */
    static CsvShape of(Path file, List<String> landmarks) throws IOException {
        Encoding encoding = Encoding.of(file);
        Charset charset = encoding.charset();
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
                    return new CsvShape(charset, separator, line, encoding.endsInLineBreak());
                }
            }
        }
        if (!lines.isEmpty() && wanted.contains(normalize(lines.get(0)))) {
            return new CsvShape(charset, ',', 0, encoding.endsInLineBreak());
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

    private record Encoding(Charset charset, boolean endsInLineBreak) {
        /** Chinese Windows saves GBK, which is told from UTF-8 only by not being valid as that. */
        static Encoding of(Path file) throws IOException {
            CharsetDecoder decoder = UTF_8.newDecoder();
            ByteBuffer bytes = ByteBuffer.allocate(64 * 1024);
            CharBuffer text = CharBuffer.allocate(bytes.capacity());
            Charset charset = null;
            byte last = '\n';
            try (InputStream in = SourceStreams.open(file, Progress.NONE)) {
                byte[] first = in.readNBytes(2);
                if (Set.of("fffe", "feff").contains(HexFormat.of().formatHex(first))) {
                    charset = StandardCharsets.UTF_16;
                }
                bytes.put(first);
                for (int count = 0; count >= 0; count = in.read(bytes.array(), bytes.position(), bytes.remaining())) {
                    bytes.position(bytes.position() + count).flip();
                    // UTF-16 pads a line break with a zero.
                    for (int at = Math.max(0, bytes.limit() - 2); at < bytes.limit(); at++) {
                        last = bytes.get(at) == 0 ? last : bytes.get(at);
                    }
                    if (charset == null
                            && decoder.decode(bytes, text.clear(), false).isError()) {
                        charset = Charset.forName("GB18030");
                    }
                    bytes.position(charset == null ? bytes.position() : bytes.limit())
                            .compact();
                }
            }
            return new Encoding(requireNonNullElse(charset, UTF_8), last == '\n' || last == '\r');
        }
    }
}
