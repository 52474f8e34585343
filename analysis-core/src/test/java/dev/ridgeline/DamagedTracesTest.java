package dev.ridgeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.Warning;
import dev.ridgeline.samples.Export;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Imported;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged trace gives the figures of the clean one, and says what was wrong. */
class DamagedTracesTest {
    private static final String KERNEL_NAME = "(\"name\": ?\"aclnn)";
    private static final String AT_TIME_ZERO =
            "{\"ph\":\"X\",\"name\":\"stray\",\"pid\":1,\"tid\":1,\"ts\":0,\"dur\":1},";

    @TempDir
    Path folder;

    static Stream<Arguments> faults() {
        return Stream.of(
                fault("no closing bracket", text -> text.substring(0, text.lastIndexOf(']')), "unterminated"),
                fault(
                        "a comma and no bracket",
                        text -> text.substring(0, text.lastIndexOf(']')) + ",\n",
                        "unterminated"),
                fault("byte order mark", text -> "\u00EF\u00BB\u00BF" + text, null),
                fault(
                        "UTF-16",
                        text -> new String(("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE), ISO_8859_1),
                        null),
                fault(
                        "indentation and CRLF",
                        text -> text.replace("{\"", "{\r\n\t  \"")
                                .replaceAll(", ?\"(ts|dur|args)\"", " ,\r\n  \"$1\" "),
                        null),
                fault("in an object", text -> "{\"traceEvents\": " + text + ", \"other\": [1]}", null),
                fault("two arrays", text -> text.replaceFirst("\\}\\s*,\\s*\\{", "}]\n[{"), null),
                fault("bad UTF-8", text -> inLastKernel(text, "\u00C3(\u00FF"), "events_repaired"),
                fault("a bare quote", text -> inLastKernel(text, "a\"b"), "events_repaired"),
                fault("a quoted word", text -> inLastKernel(text, " \"b\", c"), "events_repaired"),
                fault("a bare backslash", text -> inLastKernel(text, "C:\\qux"), "events_repaired"),
                fault("a raw line break", text -> inLastKernel(text, "a\nb"), "events_repaired"),
                fault(
                        "a backslash before the closing quote",
                        text -> text.replaceFirst("(\"name\": ?\"aten::\\w+)\"", "$1\\\\\""),
                        "events_repaired"),
                fault(
                        "a ruined first event",
                        text -> "[{\"ph\":\"X\",\"na\0\0\0 \"ts\": }}," + text.substring(1),
                        "events_skipped"),
                fault("an event at time 0", text -> "[" + AT_TIME_ZERO + text.substring(1), "stray_events"),
                fault(
                        "an event without a time",
                        text -> "[{\"ph\":\"X\",\"name\":\"x\",\"ts\":\"soon\"}," + text.substring(1),
                        "events_skipped"),
                fault(
                        "an orphan flow",
                        text -> "[{\"ph\":\"f\",\"cat\":\"async_npu\",\"id\":5,\"pid\":9,\"tid\":9,\"ts\":7},"
                                + text.substring(1),
                        "orphan_flows"),
                fault(
                        "nesting past the limit",
                        text -> "[{\"ph\":\"X\",\"ts\":1,\"args\":{\"a\":" + "[".repeat(5000) + "]".repeat(5000) + "}},"
                                + text.substring(1),
                        "events_skipped"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void givesTheCleanFigures(String name, UnaryOperator<String> fault, String warning) throws IOException {
        Path output = Captures.output(folder, Captures.SMALL, Export.TEXT);
        Imported clean = new Imported(folder, output);
        Captures.edit(output.resolve("trace_view.json"), fault);

        Imported damaged = new Imported(folder, output);

        assertThat(damaged.only().status()).as(damaged.only().message()).isEqualTo(ImportStatus.IMPORTED);
        assertThat(damaged.steps()).hasSize(2).isEqualTo(clean.steps());
        assertThat(damaged.backward()).isEqualTo(clean.backward());
        assertThat(damaged.originNs()).isEqualTo(clean.originNs());
        assertThat(damaged.warningCodes()).isEqualTo(Stream.ofNullable(warning).toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCutFileIsPartialEverywhere(boolean gzipped) throws IOException {
        Path output = Captures.output(folder, Captures.SMALL, Export.TEXT);
        Path file = output.resolve("trace_view.json");
        byte[] content = gzipped ? Captures.gzip(Files.readAllBytes(file)) : Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(content, content.length - 150));

        Imported imported = new Imported(folder, output);

        assertThat(imported.only().status()).isEqualTo(ImportStatus.PARTIAL);
        assertThat(imported.only().message())
                .contains("trace_view.json", "cut short at byte " + (gzipped ? "" : content.length - 150));
        assertThat(imported.ask(Ridgeline::steps).rows()).isNotEmpty().allMatch(StepRow::partial);
        assertThat(imported.ask(Ridgeline::fusion).warnings())
                .map(Warning::code)
                .contains("partial");
        assertThat(imported.<Boolean>ask(
                        (ridgeline, run) -> ridgeline.runs().get(0).partial()))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[", "[{\"ph\": \"X\", \"na", "<html>404</html>", "{\"other\": 1}", "\0\0\0\0"})
    void aKnownFileThatHoldsNoEventFails(String content) throws IOException {
        Path file = Captures.write(folder.resolve("capture/trace_view.json"), content);

        CaptureImport row = new Imported(folder, file.getParent()).only();

        assertThat(row.status()).isEqualTo(ImportStatus.FAILED);
        assertThat(row.message()).startsWith(file.toRealPath().toString());
    }

    private static Arguments fault(String name, UnaryOperator<String> change, String warning) {
        return Arguments.of(name, change, warning);
    }

    private static String inLastKernel(String text, String insert) {
        int at = Pattern.compile(KERNEL_NAME)
                .matcher(text)
                .results()
                .reduce((earlier, later) -> later)
                .orElseThrow()
                .end();
        return text.substring(0, at) + insert + text.substring(at);
    }
}
