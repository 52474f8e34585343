package dev.ridgeline.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The runs that a capture is in. They are repeated in its folder, so that the runs outlive the catalog.
 *
 * @param replaces the captures of an earlier import of its source, so that an interrupted import can be finished
 */
record RunMemberships(List<Membership> runs, List<String> replaces) {
    static final String FILE = "in-runs.json";

    /**
     * @param folder what the run was imported from
     * @param source what the capture was imported from
     * @param devices how many captures that source gave
     */
    record Membership(
            String run,
            String folder,
            String source,
            @Nullable String role,
            int devices) {}

    /** As the catalog has them. Call it inside a transaction. */
    static RunMemberships of(CatalogDatabase catalog, String capture, List<String> replaces) throws SQLException {
        return new RunMemberships(
                catalog.query(
                        """
                SELECT r.name, r.source, m.source, m.role, (SELECT count(*) FROM run_captures o WHERE o.run = m.run AND o.source = m.source)
                FROM run_captures m JOIN runs r ON r.id = m.run WHERE m.capture = ? ORDER BY r.id""",
                        row -> new Membership(
                                row.getString(1), row.getString(2), row.getString(3), row.getString(4), row.getInt(5)),
                        capture),
                replaces);
    }

    /** None if the file is missing or damaged. */
    static RunMemberships readFrom(Path captureFolder) {
        try {
            return JsonFiles.read(captureFolder.resolve(FILE), RunMemberships.class);
        } catch (IOException missingOrDamaged) {
            return new RunMemberships(List.of(), List.of());
        }
    }

    /** Brings the files of these captures up to date, as far as they can be written. */
    static void refresh(CatalogDatabase catalog, List<Path> captureFolders) {
        try {
            for (Path folder : captureFolders) {
                RunMemberships now = catalog.read(() -> of(catalog, String.valueOf(folder.getFileName()), List.of()));
                if (!now.runs.isEmpty() && Files.isDirectory(folder)) {
                    now.writeTo(folder);
                }
            }
        } catch (IOException readOnlyOrFull) {
            // The catalog and its copy still have them.
        }
    }

    void writeTo(Path captureFolder) throws IOException {
        JsonFiles.write(captureFolder.resolve(FILE), this);
    }
}
