package dev.ridgeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Commands;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.AccumulatorPathVisitor;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every sentence is in a bundle, in both languages. */
class MessagesTest {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\d+)");
    private static final Map<String, String> ENGLISH = new TreeMap<>();
    private static final Map<String, String> CHINESE = new TreeMap<>();
    private static final StringBuilder SOURCE = new StringBuilder();

    @BeforeAll
    static void readTheProduct() throws IOException {
        for (String module : List.of("text", "analysis-core", "query", "native-capture", "app")) {
            for (Path file : PathUtils.visitFileTree(
                            AccumulatorPathVisitor.withLongCounters(),
                            Commands.HOME.resolve(module).resolve("src/main"))
                    .getFileList()) {
                String name = file.getFileName().toString();
                if (name.endsWith(".java")) {
                    SOURCE.append(Files.readString(file));
                } else if (file.getParent().endsWith("messages")) {
                    Properties words = new Properties();
                    words.load(new StringReader(Files.readString(file)));
                    words.forEach((key, text) -> (name.contains("_zh") ? CHINESE : ENGLISH)
                            .put(name.split("[_.]")[0] + "." + key, (String) text));
                }
            }
        }
    }

    @Test
    void bothLanguagesHaveTheSameKeysAndArguments() {
        assertThat(CHINESE.keySet()).isEqualTo(ENGLISH.keySet()).hasSizeGreaterThan(1_000);
        ENGLISH.forEach((key, english) ->
                assertThat(placeholders(CHINESE.get(key))).as(key).isEqualTo(placeholders(english)));
    }

    @Test
    void everySentenceHasItsChineseTwin() {
        assertThat(ENGLISH.keySet())
                .filteredOn(key -> ENGLISH.get(key).matches("(?s).*\\b[a-z]+ [a-z]+ [a-z]+\\b.*"))
                .allMatch(key -> CHINESE.get(key).matches("(?s).*\\p{IsHan}.*"));
    }

    @Test
    void everyPatternCanBeFilled() {
        for (Language language : Language.values()) {
            ENGLISH.keySet().stream()
                    .filter(key -> !key.startsWith("help.")
                            && !placeholders(ENGLISH.get(key)).isEmpty())
                    .forEach(key -> assertThat(
                                    Message.of(key, Collections.nCopies(20, 2).toArray())
                                            .in(language))
                            .as(key)
                            .doesNotContainPattern(PLACEHOLDER));
        }
    }

    @Test
    void everyKeyInTheSourceHasWords() {
        String areas = ENGLISH.keySet().stream()
                .map(key -> key.split("\\.")[0])
                .distinct()
                .collect(Collectors.joining("|"));

        assertThat(found("\"((?:" + areas + ")\\.[\\w.]*\\w)(?<!\\.(?:json|csv|db|txt|md|html|css))\""))
                .filteredOn(key -> Stream.of("", "ui.", "help.").noneMatch(area -> ENGLISH.containsKey(area + key)))
                .isEmpty();
        assertThat(found("(?:WindowText\\.get|Widgets\\.(?:item|card|button|titleBar))\\(\\s*\"([\\w.]*\\w)\"[,)]"))
                .filteredOn(key -> !ENGLISH.containsKey("ui." + key))
                .isEmpty();
        assertThat(found("TableColumn\\.\\w+\\(\\s*\"\\w+\",\\s*\"(\\w+)\""))
                .filteredOn(key -> !ENGLISH.containsKey("column." + key))
                .isEmpty();
        assertThat(found("Message\\.count\\([^;\"]*\"(\\w+)\"\\)"))
                .filteredOn(key -> !ENGLISH.containsKey("count." + key))
                .isEmpty();
    }

    @Test
    void everyColumnHasHelpAndEveryRuleNamesItsChange() {
        assertThat(ENGLISH.keySet())
                .filteredOn(key -> key.startsWith("column."))
                .allMatch(key -> ENGLISH.containsKey(key.replace("column.", "columnhelp.")));
        assertThat(ENGLISH.keySet())
                .filteredOn(key -> key.matches("rule\\.\\w+\\.topic"))
                .allMatch(key -> ENGLISH.containsKey(key.replace(".topic", ".change")));
        assertThat(Stream.of(
                                found("String NAME = \"(\\w+)\""),
                                found("String (?:EXPERT_LOAD|UNEVEN|BUBBLE) = \"(\\w+)\""))
                        .flatMap(Set::stream))
                .filteredOn(rule -> !ENGLISH.containsKey("rule." + rule + ".change"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "steps DDP",
                "backward DDP --by bucket",
                "fusion DDP",
                "fusion DDP --target megatron",
                "roles VERL",
                "ranks VERL",
                "findings VERL",
                "kernels DDP",
                "groups PARALLEL --by stage",
                "findings PARALLEL",
                "idle VERL",
                "steps VERL --infer-steps",
                "compare DDP VERL",
                "import DDP",
                "report VERL --format markdown",
                "steps nowhere",
                "steps --bad",
                "fusion --help"
            })
    void theCommandLineSpeaksChinese(String line, @TempDir Path workspace) {
        Commands.Result result = new Commands(workspace)
                .run(Stream.of((line + " --language zh").split(" "))
                        .map(word -> word.matches("DDP|VERL|PARALLEL")
                                ? Commands.SAMPLE.resolveSibling("synthetic-" + word.toLowerCase(Locale.ROOT))
                                : word)
                        .toArray());

        assertThat(result.out() + result.err())
                .containsPattern("\\p{IsHan}")
                .doesNotContainPattern("(?i)(?<![-\\w])(the|is|of|and|no|with) [a-z]");
    }

    @Test
    void jsonStaysEnglish(@TempDir Path workspace) {
        Commands commands = new Commands(workspace);

        assertThat(commands.json("findings", Commands.SAMPLE, "--language", "zh")
                        .out())
                .contains("gradient")
                .isEqualTo(commands.json("findings", Commands.SAMPLE).out());
    }

    private static Set<String> found(String expression) {
        Set<String> keys = Pattern.compile(expression)
                .matcher(SOURCE)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
        assertThat(keys).isNotEmpty();
        return keys;
    }

    private static Set<String> placeholders(String pattern) {
        return PLACEHOLDER
                .matcher(pattern)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
    }
}
