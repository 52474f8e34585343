package dev.ridgeline.read.table;

import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.UserException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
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
record CsvDialect(Charset charset, char separator, int headerLine) {
    private static final int SEARCHED_LINES = 50;
    private static final int SEARCHED_CHARS = 1 << 20;

    /** @param knownColumns column names, of which the header has at least one */
    static CsvDialect of(Path file, Charset charset, List<String> knownColumns) throws IOException {
        Set<String> wanted = knownColumns.stream().map(CsvDialect::normalize).collect(Collectors.toSet());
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
                        && Arrays.stream(cells).map(CsvDialect::normalize).anyMatch(wanted::contains)) {
                    return new CsvDialect(charset, separator, line);
                }
            }
        }
        if (!lines.isEmpty() && wanted.contains(normalize(lines.get(0)))) {
            return new CsvDialect(charset, ',', 0);
        }
        throw new UserException("read.no_header", file, SEARCHED_LINES, knownColumns.get(0), charset.name());
    }

    /** Headers are compared without case, spaces and punctuation. */
    static String normalize(String header) {
        return header.toLowerCase(Locale.ROOT)
                .replace('µ', 'u')
                .replace('μ', 'u')
                .replaceAll("[^\\p{L}\\p{N}%]", "");
    }
}
