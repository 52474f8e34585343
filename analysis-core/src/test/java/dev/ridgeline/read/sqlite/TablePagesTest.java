package dev.ridgeline.read.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.result.RidgelineException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SQLite's own answer to the same question is the right one. */
class TablePagesTest {
    private static final List<String> ASKED = List.of("c", "id", "A", "absent", "b", "late", "d");
    private static final List<String> KINDS = List.of(
            "(id INTEGER PRIMARY KEY, a INTEGER, b TEXT, c REAL, d)",
            "(id INTEGER, a NUMERIC, b BLOB, c DOUBLE, d TEXT)",
            "(id INT PRIMARY KEY, a TEXT, b, c, d INTEGER)",
            "(id INTEGER PRIMARY KEY DESC, a, b, c, d)",
            "(a, b, c, d, id INTEGER PRIMARY KEY) WITHOUT ROWID");

    @Property(tries = 60, seed = "25")
    void aScanReadsWhatSqliteReads(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        Path folder = Files.createTempDirectory("pages");
        try {
            Path file = write(folder, random, KINDS.get(random.nextInt(KINDS.size())));
            SourceDatabase.read(file, folder, database -> {
                for (int way = 0; way < 3; way++) {
                    List<List<Object>> scanned = new ArrayList<>();
                    List<List<Object>> queried = new ArrayList<>();
                    database.scan("T", ASKED, into(scanned, way));
                    database.query(
                            "SELECT " + database.select("T", "t", ASKED.toArray(String[]::new)) + " FROM T t",
                            into(queried, way));
                    assertThat(scanned).isNotEmpty().isEqualTo(queried);
                }
            });
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    @Test
    void piecesHoldEachRowOnce(@TempDir Path folder) throws Exception {
        SourceDatabase.read(write(folder, new Random(1), KINDS.get(0)), folder, database -> {
            List<IdRange> pieces = database.piecesOf("T", "rowid", 7);
            List<Long> scanned = new ArrayList<>();
            List<Long> queried = new ArrayList<>();
            for (IdRange piece : pieces) {
                database.scan("T", List.of("id"), piece, row -> scanned.add(row.number()));
            }
            database.query("SELECT id FROM T", row -> queried.add(row.number()));
            assertThat(pieces).hasSizeGreaterThan(10);
            assertThat(scanned).isEqualTo(queried);
        });
    }

    @Test
    void damageIsPutIntoWordsOrGoesUnseen(@TempDir Path folder) throws Exception {
        Random random = new Random(2);
        Path file = write(folder, random, KINDS.get(0));
        byte[] whole = Files.readAllBytes(file);
        int refused = 0;
        for (int mutant = 0; mutant < 200; mutant++) {
            byte[] damaged = whole.clone();
            for (int hit = 0; hit < 1 + mutant; hit++) {
                damaged[random.nextInt(4096, damaged.length)] = (byte) random.nextInt();
            }
            Files.write(file, damaged);
            try {
                SourceDatabase.read(
                        file,
                        folder,
                        database -> database.scan("T", ASKED, into(new ArrayList<>(), random.nextInt(3))));
            } catch (RidgelineException worded) {
                assertThat(worded).hasMessageContaining(file.toString());
                refused++;
            }
        }
        assertThat(refused).isBetween(20, 199);
    }

    private static SourceDatabase.RowHandler into(List<List<Object>> rows, int way) {
        return row -> {
            List<Object> cells = new ArrayList<>();
            for (int column = 0; column < ASKED.size(); column++) {
                cells.add(way == 0 ? (Object) row.number() : way == 1 ? (Object) row.real() : row.text());
            }
            rows.add(cells);
        };
    }

    private static Path write(Path folder, Random random, String kind) throws SQLException {
        Path file = folder.resolve("random.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA synchronous = OFF");
            statement.execute("PRAGMA page_size = " + (512 << random.nextInt(8)));
            statement.execute("PRAGMA encoding = " + (random.nextInt(8) == 7 ? "'UTF-16le'" : "'UTF-8'"));
            connection.setAutoCommit(false);
            statement.execute("CREATE TABLE T " + kind);
            try (PreparedStatement insert =
                    connection.prepareStatement("INSERT OR IGNORE INTO T (id, a, b, c, d) VALUES (?, ?, ?, ?, ?)")) {
                for (int row = 0; row < 300; row++) {
                    insert.setLong(1, random.nextLong() >> random.nextInt(Long.SIZE));
                    for (int column = 2; column <= 5; column++) {
                        insert.setObject(column, valueFrom(random));
                    }
                    insert.execute();
                }
            }
            statement.execute("DELETE FROM T WHERE id % 7 = 3");
            statement.execute("ALTER TABLE T ADD COLUMN late" + (random.nextInt(6) == 5 ? " DEFAULT 9" : ""));
            statement.execute("UPDATE T SET late = 4 WHERE id % 2 = 0");
            connection.commit();
        }
        return file;
    }

    private static Object valueFrom(Random random) {
        long whole = random.nextLong() >> random.nextInt(Long.SIZE);
        return switch (random.nextInt(9)) {
            case 0 -> null;
            case 1, 2 -> whole;
            case 3 -> Long.toString(whole);
            case 4 -> (double) whole / (1 << random.nextInt(12));
            case 5 ->
                List.of("", " 12", "1.5e3", "007", "12 ms", "9999999999999999999", "算子")
                        .get(random.nextInt(7));
            case 6 -> "长".repeat(random.nextInt(1 << random.nextInt(13)));
            case 7 -> random.nextBoolean() ? 1e300 : -0.5;
            default -> "1736412557251844072";
        };
    }
}
