package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.capture.doubles.FakeCann;
import dev.ridgeline.capture.doubles.LoopbackSsh;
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
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Every command that the manual shows is run. Those with {@code --spark} are in {@code SparkImportTest}. */
class ManualTest {

    @TempDir
    Path folder;

    @Test
    void everyCommandWorksAndPrintsWhatIsShown() throws IOException {
        List<ManualPages.Shown> all = ManualPages.commands()
                .filter(shown -> !shown.words().contains("--spark")
                        && !Set.of("capture", "devices", "debug").contains(shown.name()))
                .toList();
        Commands commands = new Commands(folder.resolve("workspace"));
        List<WindowOpener.Request> opened = new ArrayList<>();
        for (ManualPages.Shown shown : all) {
            List<String> words = new ArrayList<>(shown.words());
            if (words.contains("-o")) {
                words.set(
                        words.indexOf("-o") + 1,
                        folder.resolve(words.get(words.indexOf("-o") + 1)).toString());
            }

            Commands.Result result =
                    (shown.name().equals("open") ? commands.withWindow(opened::add) : commands).run(words.toArray());

            assertThat(result.status()).as(words + "\n" + result.err()).isEqualTo(shown.status());
            if (!shown.output().isEmpty()) {
                assertThat(result.out().lines().map(String::stripTrailing))
                        .as(words.toString())
                        .containsSubsequence(shown.output());
            }
        }
        assertThat(all).filteredOn(shown -> !shown.output().isEmpty()).hasSizeGreaterThan(20);
        assertThat(opened)
                .hasSizeGreaterThan(6)
                .allMatch(
                        request -> request.run() != null || !request.opResults().isEmpty());
    }

    /** As dry runs, on a server of doubles that stands for every host and container. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void everyCommandForATargetWorks() throws Exception {
        FakeCann cann = new FakeCann(folder);
        Files.createDirectories(folder.resolve("job/prof"));
        Files.createDirectories(folder.resolve("job/out"));
        List<ManualPages.Shown> all = ManualPages.commands()
                .filter(shown -> Set.of("capture", "devices").contains(shown.name()))
                .toList();
        try (LoopbackSsh ssh = new LoopbackSsh(folder.resolve("ssh"))) {
            for (ManualPages.Shown shown : all) {
                List<String> words = new ArrayList<>(shown.words());
                words.replaceAll(word -> word.startsWith("/job")
                        ? folder + word
                        : word.equals("prof")
                                ? folder + "/prof"
                                : word.startsWith("docker") ? "env" : word.replace("npu1", "npu"));
                words.addAll(
                        words.indexOf("--ssh"),
                        List.of("--ssh-config", ssh.config.toString(), "--cann", cann.root.toString()));
                if (shown.name().equals("capture")) {
                    words.add(2, "--dry-run");
                }

                Commands.Result result = new Commands(folder.resolve("workspace")).run(words.toArray());

                assertThat(result.status()).as(words + "\n" + result.err()).isZero();
            }
            assertThat(ssh.commands).hasSizeGreaterThan(all.size());
        }
    }

    @Test
    void everyJavaExampleCompiles() throws IOException {
        List<String> examples = ManualPages.blocksOf("java")
                .filter(block -> !block.contains("DdpJob"))
                .toList();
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
        for (Path page : ManualPages.all()) {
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
