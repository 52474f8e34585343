package dev.ridgeline.read.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Captures;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallStacksTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(1, 10, 0), (1, 11, 1), (2, 11, 0), (3, 10, 0), (3, 11, 1)",
                "(1, 11, 1), (1, 10, 0), (2, 11, 0), (3, 10, 0), (3, 11, 1)",
                "(3, 10, 0), (1, 10, 0), (2, 11, 0), (1, 11, 1), (3, 11, 1)"
            })
    void framesComeByDepthWhateverTheRowsOrder(String rows, @TempDir Path folder) throws Exception {
        Path file = folder.resolve("stacks.db");
        Captures.sql(
                file,
                "CREATE TABLE PYTORCH_CALLCHAINS (id INTEGER, stack INTEGER, stackDepth INTEGER)",
                "INSERT INTO PYTORCH_CALLCHAINS VALUES " + rows + ", (5, 12, 0), (6, NULL, 0), (6, NULL, 1)");
        SourceDatabase.read(file, folder, database -> {
            CallStacks stacks = new CallStacks();
            Long2ObjectOpenHashMap<String> strings =
                    new Long2ObjectOpenHashMap<>(Map.of(10L, "inner", 11L, "outer", 12L, ""));
            strings.defaultReturnValue("");
            stacks.read(database, strings);
            assertThat(stacks.get(1)).asString(UTF_8).isEqualTo("\"inner;\\r\\nouter\"");
            assertThat(stacks.get(2)).asString(UTF_8).isEqualTo("\"outer\"");
            assertThat(stacks.get(3)).isSameAs(stacks.get(1));
            assertThat(stacks.get(4)).isNull();
            assertThat(stacks.get(5)).as("an empty frame").isNull();
            assertThat(stacks.get(6)).as("frames without text").isNull();
        });
    }
}
