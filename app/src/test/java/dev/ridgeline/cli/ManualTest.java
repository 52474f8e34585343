package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.text.WarningCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's commands are run if they need only the samples, and otherwise parsed. */
class ManualTest {
    private static final Pattern COMMAND =
            Pattern.compile("(?m)^(?:xvfb-run -a )?(?:\\./|bin/)?ridgeline( .*?)??(?: +# (?:exits (\\d))?.*)?$");

    @TempDir
    Path folder;

    @Test
    void everyCommandWorks() throws IOException {
        Commands commands = new Commands(folder.resolve("workspace"));
        int ran = 0;
        for (MatchResult line : blocksOf("sh")
                .flatMap(block -> COMMAND.matcher(block).results())
                .toList()) {
            List<String> words = new ArrayList<>(ShellQuoting.split(requireNonNullElse(line.group(1), "")));
            assertThatCode(() -> CommandParsers.ofAll(new RootCommand(Console.system(), null))
                            .parseArgs(words.toArray(String[]::new)))
                    .as(line.group())
                    .doesNotThrowAnyException();
            if (line.group().matches("(?!.*path/to).*(samples/|synthetic-).*")
                    && !words.get(0).equals("open")) {
                words.replaceAll(word -> word.startsWith("samples/")
                        ? Commands.HOME.resolve(word).toString()
                        : word);
                if (words.contains("-o")) {
                    words.set(
                            words.indexOf("-o") + 1,
                            folder.resolve(words.get(words.indexOf("-o") + 1)).toString());
                }
                Commands.Result result = commands.run(words.toArray());
                assertThat(result.status())
                        .as(line.group() + "\n" + result.err())
                        .isEqualTo(Integer.parseInt(requireNonNullElse(line.group(2), "0")));
                ran++;
            }
        }
        assertThat(ran).isGreaterThan(20);
    }

    @Test
    void everyJavaExampleCompiles() throws IOException {
        List<String> examples = blocksOf("java").toList();
        Path source = Files.writeString(
                folder.resolve("Examples.java"),
                examples.stream()
                        .collect(Collectors.joining(
                                "}{",
                                "import dev.ridgeline.*; import dev.ridgeline.result.*; "
                                        + "import dev.ridgeline.capture.*; import java.nio.file.*; import java.util.*;"
                                        + "abstract class Examples { int rank; abstract double update(); void all() throws Exception {{",
                                "}}}")));
        ByteArrayOutputStream faults = new ByteArrayOutputStream();
        assertThat(examples).hasSizeGreaterThan(1);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                faults,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                source.toString()))
                .as(faults::toString)
                .isZero();
    }

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        for (Path page : pages()) {
            for (MatchResult link : Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]*))?\\)")
                    .matcher(Files.readString(page))
                    .results()
                    .toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as(page + link.group()).exists();
                if (link.group(2) != null) {
                    assertThat(Files.readAllLines(target))
                            .filteredOn(line -> line.startsWith("#"))
                            .map(heading -> heading.toLowerCase(Locale.ROOT)
                                    .replaceAll("^#+ |[^\\w -]", "")
                                    .replace(' ', '-'))
                            .as(page + link.group())
                            .contains(link.group(2));
                }
            }
        }
    }

    @Test
    void completionOffersTheWordsThatCommandsTake() {
        assertThat(new Commands(folder).run("completion").out())
                .contains("complete -F _complete_ridgeline", "\"hccl-index\"", "\"timeline\"", "--max-buckets");
    }

    private static Stream<String> blocksOf(String language) throws IOException {
        StringBuilder all = new StringBuilder();
        for (Path page : pages()) {
            all.append(Files.readString(page));
        }
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(all)
                .results()
                .map(block -> block.group(1));
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Commands.HOME.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "CONTRIBUTING.md").map(Commands.HOME::resolve),
                            docs.filter(Files::isRegularFile).sorted())
                    .toList();
        }
    }

    @Test
    void theManualListsEveryWarningCodeAndStoredTable() throws IOException {
        assertThat(Pattern.compile("(?m)^\\| (`.*?`) \\|")
                        .matcher(Files.readString(Commands.HOME.resolve("docs/warnings.md")))
                        .results()
                        .flatMap(row -> Stream.of(row.group(1).replace("`", "").split(", "))))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(WarningCode.values()).map(WarningCode::label).toList());
        List<String> page = Files.readAllLines(Commands.HOME.resolve("docs/workspace.md"));
        for (CaptureTable<?> table : CaptureTable.ALL) {
            assertThat(page)
                    .filteredOn(line -> line.startsWith("| `" + table.fileName() + "` | " + table.since()
                            + (table.optional() ? ", optional" : "") + " |"))
                    .as(table.name())
                    .singleElement()
                    .asString()
                    .contains(Stream.of(table.columns().getEnumConstants())
                            .map(column -> "`" + column.columnName() + "`")
                            .toList());
        }
    }
}
