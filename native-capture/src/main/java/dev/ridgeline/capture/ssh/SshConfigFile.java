package dev.ridgeline.capture.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.capture.machine.CaptureException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/** The lines of OpenSSH's client configuration, with the included files' lines under their Include. */
final class SshConfigFile {
    /** @param key in lower case
     * @param text the value as it was written
     * @param words the value without its quotes and its comment */
    record Line(Path file, int number, String key, String text, List<String> words, List<List<Line>> included) {
        CaptureException cannotFollow(String what) {
            return new CaptureException("ssh.line_not_followed", file, number, what);
        }
    }

    private static final Pattern LINE = Pattern.compile("\\uFEFF?\\s*(\\w+)(?:\\s*=\\s*|\\s+)(.*?)\\s*");
    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|\\\\ |\\S)++");
    private static final int DEEPEST = 16;

    private SshConfigFile() {}

    static List<Line> read(Path file, Path home) {
        return read(file, home, 0);
    }

    static Path pathOf(String text, Path home) {
        return text.matches("~[/\\\\].*") ? home.resolve(text.substring(2)) : Path.of(text);
    }

    private static List<Line> read(Path file, Path home, int depth) {
        List<Line> lines = new ArrayList<>();
        try {
            int number = 0;
            for (String text :
                    new String(Files.readAllBytes(file), UTF_8).lines().toList()) {
                Matcher setting = LINE.matcher(text);
                number++;
                if (setting.matches()) {
                    Line line = new Line(
                            file,
                            number,
                            setting.group(1).toLowerCase(Locale.ROOT),
                            setting.group(2),
                            wordsOf(setting.group(2)),
                            new ArrayList<>());
                    for (Path other : line.key.equals("include") ? filesOf(line, home) : List.<Path>of()) {
                        if (depth == DEEPEST) {
                            throw line.cannotFollow("Include " + line.text);
                        }
                        line.included.add(read(other, home, depth + 1));
                    }
                    lines.add(line);
                }
            }
        } catch (IOException | IllegalArgumentException failure) {
            throw new CaptureException("ssh.config_unreadable", file, failure);
        }
        return lines;
    }

    /** A backslash stays unless a space follows, since Windows has them in paths. */
    private static List<String> wordsOf(String value) {
        return WORD.matcher(value)
                .results()
                .map(MatchResult::group)
                .takeWhile(word -> !word.startsWith("#"))
                .map(word -> word.replaceAll("\"([^\"]*)\"|'([^']*)'|\\\\( )", "$1$2$3"))
                .toList();
    }

    private static List<Path> filesOf(Line include, Path home) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String pattern : include.words) {
            int slash = Math.max(pattern.lastIndexOf('/'), pattern.lastIndexOf('\\')) + 1;
            if (pattern.substring(0, slash).matches(".*[*?].*") || pattern.matches(".*(%|\\$\\{).*")) {
                throw include.cannotFollow("Include " + pattern);
            }
            Path folder = home.resolve(".ssh").resolve(pathOf(pattern.substring(0, slash), home));
            if (Files.isDirectory(folder)) {
                try (DirectoryStream<Path> found = Files.newDirectoryStream(folder, pattern.substring(slash))) {
                    StreamSupport.stream(found.spliterator(), false)
                            .filter(Files::isRegularFile)
                            .sorted()
                            .forEach(files::add);
                }
            }
        }
        return files;
    }
}
