package dev.ridgeline.read.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Captures;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpConnectionIdsTest {
    @Test
    void twoOpsOfOneSequenceNumberPairThroughTwoRowsOrThroughOne(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("connections.db");
        Captures.sql(
                file,
                "CREATE TABLE CONNECTION_IDS (id INTEGER, connectionId INTEGER)",
                "INSERT INTO CONNECTION_IDS VALUES (0, 50), (1, 50), (2, 60), (3, 70), (4, 70)",
                "CREATE TABLE PYTORCH_API (sequenceNumber INTEGER, connectionId INTEGER)",
                "INSERT INTO PYTORCH_API VALUES (5, 0), (6, 2), (7, 3), (8, 4), (6, 2), (5, 1)");
        SourceDatabase.read(file, folder, database -> {
            OpConnectionIds connections = new OpConnectionIds();
            connections.read(database);

            assertThat(connections.pairsForwardWithBackward(50, 5)).isTrue();
            assertThat(connections.pairsForwardWithBackward(60, 6)).isTrue();
            assertThat(connections.pairsForwardWithBackward(70, 7)).isFalse();
        });
    }
}
