package dev.ridgeline.ui.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.analysis.ops.OpReport;
import dev.ridgeline.bridge.KernelLinks;
import dev.ridgeline.bridge.LiveTables;
import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.export.FindingTables;
import dev.ridgeline.export.OpTables;
import dev.ridgeline.export.RankTables;
import dev.ridgeline.export.ResultTables;
import dev.ridgeline.export.RoleTables;
import dev.ridgeline.model.Rows;
import dev.ridgeline.model.ops.OpFile;
import dev.ridgeline.result.Report;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MessagesTest {
    private static final OpFile OPS = new OpFile(Path.of(""), List.of(), List.of(), List.of(), List.of());
    private static final Pattern PLACEHOLDER = Pattern.compile("%(?:\\d\\$)?,?[sd]");

    @Test
    void chineseHasEveryMessageWithTheSamePlaceholders() throws IOException {
        Properties english = load("messages");
        Properties chinese = load("messages_zh");

        assertThat(chinese.stringPropertyNames())
                .filteredOn(key -> !key.startsWith("term."))
                .containsExactlyInAnyOrderElementsOf(english.stringPropertyNames());
        english.stringPropertyNames()
                .forEach(key -> assertThat(placeholders(chinese.getProperty(key)))
                        .as(key)
                        .isEqualTo(placeholders(english.getProperty(key))));
    }

    @Test
    void everyKeyInTheSourceExists() throws IOException {
        Set<String> keys = load("messages").stringPropertyNames();
        Pattern key = Pattern.compile("\"((?:"
                + keys.stream().map(name -> name.split("\\.")[0]).distinct().collect(Collectors.joining("|"))
                + ")\\.[\\w.-]*\\w)\"");
        try (Stream<Path> files = Files.walk(Commands.HOME.resolve("app/src/main/java/dev/ridgeline/ui"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                key.matcher(Files.readString(file))
                        .results()
                        .forEach(found -> assertThat(keys).as(file.toString()).contains(found.group(1)));
            }
        }
    }

    @Test
    void everyHeadingOfAResultHasAChineseTerm() throws IOException {
        Set<String> terms = load("messages_zh").stringPropertyNames();
        Stream.of(
                        ResultTables.steps(none()),
                        ResultTables.backward(none()),
                        ResultTables.buckets(none()),
                        ResultTables.gradients(none()),
                        RoleTables.spans(none()),
                        RoleTables.totals(none()),
                        RoleTables.kernels(none()),
                        RankTables.ranks(none()),
                        RankTables.links(List.of()),
                        OpTables.results(
                                new OpReport(OPS, List.of(), List.of(), true, true), result -> Optional.empty()),
                        OpTables.results(
                                new OpReport(OPS, List.of(), List.of(), false, false), result -> Optional.empty()),
                        LiveTables.nodes(List.of(), KernelLinks.NONE),
                        LiveTables.hits(List.of(), KernelLinks.NONE),
                        LiveTables.watchpoints(Map.of()),
                        LiveTables.figures(Tensor.MISSING),
                        LiveTables.values(Tensor.MISSING),
                        FindingTables.comparison("", "", none(), null))
                .flatMap(table -> table.columns().stream())
                .map(column -> column.heading())
                .filter(Objects::nonNull)
                .forEach(heading -> assertThat(terms).contains(Messages.keyOfTerm(heading)));
    }

    @Test
    void everySentenceOfAFindingIsTranslatedWithAllItsValues() throws IOException {
        Properties chinese = load("messages_zh");
        Pattern phrase = Pattern.compile("Phrase\\.of\\(\\s*\"([\\w.]+)\",\\s*\"([^\"]*)\"");
        List<MatchResult> phrases = new ArrayList<>();
        try (Stream<Path> files =
                Files.list(Commands.HOME.resolve("analysis-core/src/main/java/dev/ridgeline/findings"))) {
            for (Path file : files.toList()) {
                phrase.matcher(Files.readString(file)).results().forEach(phrases::add);
            }
        }
        assertThat(phrases)
                .hasSizeGreaterThan(30)
                .allSatisfy(found -> assertThat(placeholders(chinese.getProperty("term.finding." + found.group(1))))
                        .as(found.group(1))
                        .hasSameSizeAs(placeholders(found.group(2))));
    }

    private static <T> Report<T> none() {
        return new Rows<>(List.of(), List.of());
    }

    private static List<String> placeholders(String text) {
        return PLACEHOLDER
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .sorted()
                .toList();
    }

    private static Properties load(String name) throws IOException {
        Properties messages = new Properties();
        messages.load(new StringReader(Files.readString(
                Commands.HOME.resolve("app/src/main/resources/dev/ridgeline/ui/" + name + ".properties"))));
        return messages;
    }
}
