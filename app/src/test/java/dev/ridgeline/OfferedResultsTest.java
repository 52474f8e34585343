package dev.ridgeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.StepPrediction;
import dev.ridgeline.testing.Commands;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands' figures are tested against known answers elsewhere. Here every method must give its field of their JSON. */
class OfferedResultsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "synthetic-ddp",
                "synthetic-verl",
                "alexnet-ddp-db",
                "pipeline-side-files",
                "gpu-dlrm-8rank",
                "verl-roles"
            })
    void everyMethodGivesWhatTheCommandDoes(String name) throws Exception {
        Commands commands = new Commands(folder);
        commands.run(
                "import",
                name.startsWith("synthetic") ? Commands.SAMPLE.resolveSibling(name) : Commands.realCapture(name));
        Selection run = Selection.ofRun(name);
        int compared = 0;
        try (Ridgeline ridgeline = Ridgeline.open(folder)) {
            Map<String, Supplier<Report<?>>> questions = new TreeMap<>(Map.of(
                    "findings", () -> ridgeline.findings(run),
                    "roles", () -> ridgeline.roles(run),
                    "ranks", () -> ridgeline.ranks(run),
                    "groups", () -> ridgeline.groups(run),
                    "idle --top 5", () -> ridgeline.idle(run, 5),
                    "kernels", () -> ridgeline.kernels(run),
                    "memory", () -> ridgeline.memory(run),
                    "memory --by op", () -> ridgeline.memoryHolders(run),
                    "path", () -> ridgeline.criticalPath(run),
                    "whatif", () -> ridgeline.whatIf(run)));
            for (var question : questions.entrySet()) {
                Commands.Result printed =
                        commands.json(Stream.concat(Stream.of(question.getKey().split(" ")), Stream.of(name))
                                .toArray());
                if (printed.status() != 0) {
                    assertThatThrownBy(question.getValue()::get)
                            .as(printed.err())
                            .isInstanceOf(RidgelineException.class);
                    continue;
                }
                List<?> rows = question.getValue().get().rows();
                assertThat(rows).as(question.getKey()).hasSameSizeAs(printed.rows());
                for (int place = 0; place < rows.size(); place++, compared++) {
                    for (Method method :
                            rows.get(place).getClass().getInterfaces()[0].getMethods()) {
                        JsonNode field = printed.rows()
                                .get(place)
                                .get(method.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT));
                        Object value = method.invoke(rows.get(place));
                        assertThat(new ObjectMapper().readTree(new ObjectMapper().writeValueAsString(value)))
                                .as(method.toString())
                                .isEqualTo(field);
                        assertThat(value != null
                                        || method.getAnnotatedReturnType().isAnnotationPresent(Nullable.class))
                                .as(method + " is null")
                                .isTrue();
                    }
                }
            }
        }
        assertThat(compared).isGreaterThan(10);
    }

    @Test
    void changesCombineAsTheOptionsDoAndRowsAreValues() {
        Commands commands = new Commands(folder);
        JsonNode printed = commands.json(
                        "whatif", Commands.SAMPLE, "--scale", "*Conv*=0.5", "--link-speed", 2, "--no-host")
                .rows()
                .get(1);
        Selection run = Selection.ofRun("synthetic-ddp");
        try (Ridgeline ridgeline = Ridgeline.open(folder)) {
            StepPrediction predicted = ridgeline
                    .whatIf(
                            run,
                            Scenario.asRecorded()
                                    .withScaled("*Conv*", 0.5, List.of())
                                    .withLinkSpeed(2)
                                    .withNoHost())
                    .rows()
                    .get(0);

            assertThat(predicted.gainNs())
                    .isPositive()
                    .isEqualTo(printed.get("gain_ns").asLong());
            assertThat(ridgeline.kernels(run).rows())
                    .isEqualTo(ridgeline.kernels(run).rows())
                    .doesNotHaveDuplicates();
            assertThatThrownBy(() -> Scenario.asRecorded().withLinkSpeed(0))
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }
}
