package dev.ridgeline.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.samples.DdpJob;
import dev.ridgeline.samples.Export;
import dev.ridgeline.samples.job.Models;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Small synthetic captures to rearrange and damage. */
public final class Captures {
    public static final DdpJob SMALL =
            DdpJob.shipped().withRanks(2).withSteps(2).withModel(Models.varied(4, 1));

    private Captures() {}

    /** Writes the job, and returns the output folder of its rank 0. */
    public static Path output(Path folder, DdpJob job, Export export) throws IOException {
        Path root = Files.createTempDirectory(folder, "job");
        return root.resolve(
                        job.withExport(export).writeTo(root).captures().get(0).folder())
                .resolve("ASCEND_PROFILER_OUTPUT");
    }

    public static Path write(Path file, String content) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content.replace('\'', '"'));
    }

    public static void edit(Path file, UnaryOperator<String> change) throws IOException {
        String before = Files.readString(file, ISO_8859_1);
        String after = change.apply(before);
        assertThat(after.equals(before)).as("the edit changes " + file).isFalse();
        Files.writeString(file, after, ISO_8859_1);
    }

    public static void sql(Path database, String... statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    public static List<Path> filesUnder(Path folder) throws IOException {
        try (Stream<Path> entries = Files.walk(folder)) {
            return entries.filter(Files::isRegularFile).sorted().toList();
        }
    }

    public static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }
}
