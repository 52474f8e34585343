package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The manual, and the commands in it. */
final class ManualPages {
    private static final Pattern COMMAND =
            Pattern.compile("(?:\\$ )?(?:xvfb-run -a )?(?:\\./|bin/)?ridgeline( .*?)??(?: +# (?:exits (\\d))?.*)?");

    /** @param words with the samples' whole paths
     * @param output the lines below it, without the marks for those that are left out */
    record Shown(List<String> words, int status, List<String> output) {
        String name() {
            return words.isEmpty() ? "" : words.get(0);
        }
    }

    private ManualPages() {}

    static List<Path> all() throws IOException {
        try (Stream<Path> docs = Files.walk(Commands.HOME.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "README.zh.md", "CONTRIBUTING.md", "samples/README.md")
                                    .map(Commands.HOME::resolve),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    static Stream<String> blocksOf(String language) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Path page : all()) {
            text.append(Files.readString(page));
        }
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(text)
                .results()
                .map(block -> block.group(1));
    }

    static Stream<Shown> commands() throws IOException {
        Stream<String> entries = Stream.concat(
                blocksOf("sh").flatMap(String::lines),
                blocksOf("console").flatMap(block -> Stream.of(block.split("(?m)^(?=\\$ )"))));
        return entries.map(entry -> entry.lines().toList())
                .filter(lines -> !lines.isEmpty())
                .flatMap(lines -> {
                    Matcher command = COMMAND.matcher(lines.get(0));
                    return !command.matches()
                            ? Stream.empty()
                            : Stream.of(new Shown(
                                    ShellQuoting.split(requireNonNullElse(command.group(1), "")).stream()
                                            .map(word -> word.startsWith("samples/")
                                                    ? Commands.HOME
                                                            .resolve(word)
                                                            .toString()
                                                    : word)
                                            .toList(),
                                    Integer.parseInt(requireNonNullElse(command.group(2), "0")),
                                    lines.stream()
                                            .skip(1)
                                            .filter(line -> !line.equals("..."))
                                            .toList()));
                });
    }
}
