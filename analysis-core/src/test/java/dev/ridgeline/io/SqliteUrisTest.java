package dev.ridgeline.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SqliteUrisTest {
    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "only on Unix can a folder stand for a server")
    void aServerGoesIntoThePath(@TempDir Path folder) throws Exception {
        // Two leading slashes mean one on Unix, so a folder can stand for the server.
        Path file = Files.createDirectory(folder.resolve("共享 #1?%")).resolve("a.db");
        URI unc = URI.create("file:/" + file.toUri().getRawPath());

        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:sqlite:" + unc))
                .isInstanceOf(SQLException.class);
        try (Connection opened = DriverManager.getConnection("jdbc:sqlite:" + SqliteUris.of(unc))) {
            opened.createStatement().execute("CREATE TABLE t (a)");
        }
        assertThat(file).isNotEmptyFile();
    }
}
