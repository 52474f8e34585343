package dev.ridgeline.store;

import dev.ridgeline.io.DamagedFileException;
import dev.ridgeline.io.ShortHashes;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.UserException;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder in which imported runs live. Several threads and processes may use one at once.
 *
 * <p>Capture folders appear and disappear only under the catalog's write lock. A capture that the catalog does not
 * know is never deleted: the catalog may have been lost, and the capture may be the only copy.
 */
public final class Workspace implements AutoCloseable {
    public final Path root;
    private final Path captures;
    private final CatalogDatabase catalog;

    public Workspace(Path folder) {
        root = folder.toAbsolutePath().normalize();
        captures = root.resolve("captures");
        try {
            if (!Files.isDirectory(captures)) {
                Files.createDirectories(captures);
            }
        } catch (IOException failure) {
            throw cannotWrite(root, failure);
        }
        catalog = new CatalogDatabase(root.resolve(CatalogDatabase.FILE));
    }

    public static UserException cannotWrite(Path workspace, Exception cause) {
        return cannotWrite(workspace, Message.reason(cause), cause);
    }

    static UserException cannotWrite(Path workspace, Message reason, Exception cause) {
        return new UserException("store.cannot_write", workspace, reason, cause);
    }

    /** The most recently imported come first. */
    public List<StoredRun> runs() {
        return catalog.read(() -> loadRuns("1"));
    }

    public Optional<StoredRun> findRun(String name) {
        return catalog.read(() -> loadRuns("name = ?", name)).stream().findFirst();
    }

    public StoredRun run(String name) {
        return findRun(name).orElseThrow(() -> new UserException("store.no_such_run", name, root));
    }

    /** The captures made from a source with this fingerprint; none unless all of them are whole. */
    public List<StoredCapture> capturesOf(String fingerprint) {
        List<StoredCapture> found = new ArrayList<>();
        for (String id : catalog.read(() -> catalog.query(
                "SELECT id FROM captures WHERE fingerprint = ? ORDER BY device",
                row -> row.getString(1),
                fingerprint))) {
            Optional<StoredCapture> capture = StoredCapture.ifWhole(captures.resolve(id));
            if (capture.isEmpty()) {
                return List.of();
            }
            found.add(capture.get());
        }
        return found;
    }

    public Optional<StoredCapture> capture(String id) {
        boolean known = !catalog.read(() -> catalog.query("SELECT 1 FROM captures WHERE id = ?", row -> true, id))
                .isEmpty();
        return known ? StoredCapture.ifWhole(captures.resolve(id)) : Optional.empty();
    }

    public ScratchFolder newScratch() {
        try {
            return ScratchFolder.create(root.resolve("tmp"));
        } catch (IOException failure) {
            throw cannotWrite(root, failure);
        }
    }

    /**
     * Puts one source's captures into their run, in place of any earlier import of that source. New ones are moved in
     * from where they were written. Nothing is written if all is already so.
     *
     * @return the run's name
     */
    public String publish(RunTarget target, String source, List<StoredCapture> made, @Nullable String role) {
        RunCatalog registry = new RunCatalog(catalog);
        boolean allInPlace = made.stream().allMatch(capture -> capture.folder().equals(folderOf(capture)));
        Optional<String> unchanged =
                allInPlace ? catalog.read(() -> registry.runHolding(target, source, made, role)) : Optional.empty();
        return unchanged.orElseGet(() -> catalog.write(() -> {
            for (StoredCapture capture : made) {
                moveIn(capture);
            }
            String name = registry.add(target, source, made, role);
            deleteCaptures(registry.dropUnusedCaptures());
            return name;
        }));
    }

    /** Where a capture lives once it is published. */
    public Path folderOf(StoredCapture capture) {
        return captures.resolve(capture.manifest().id());
    }

    public UserData userData() {
        return new UserData(catalog);
    }

    public void rename(String name, String newName) {
        if (newName.isBlank()) {
            throw new UserException("store.blank_name");
        }
        run(name);
        catalog.write(() -> {
            if (!catalog.query("SELECT 1 FROM runs WHERE name = ? AND name <> ?", row -> true, newName, name)
                    .isEmpty()) {
                throw new UserException("store.name_taken", newName);
            }
            return catalog.update("UPDATE runs SET name = ? WHERE name = ?", newName, name);
        });
    }

    /** @param byCapture captures that have left the run meanwhile are passed over */
    public void setClocks(String run, Map<String, ClockOffset> byCapture) {
        catalog.write(() -> new RunCatalog(catalog).setClocks(run, byCapture));
    }

    /** Deletes a run, and those of its captures that no other run has. */
    public void remove(String name) {
        run(name);
        List<String> unused = catalog.write(() -> {
            catalog.update("DELETE FROM runs WHERE name = ?", name);
            return new RunCatalog(catalog).dropUnusedCaptures();
        });
        // Only after the commit, so that a failed removal loses nothing. Another process may have imported one again.
        catalog.write(() -> {
            Set<String> known = knownCaptures();
            return deleteCaptures(
                    unused.stream().filter(id -> !known.contains(id)).toList());
        });
        deleteLeftovers();
    }

    /** Deletes what interrupted imports and removals have left. It takes no write lock if there is nothing. */
    public void deleteLeftovers() {
        ScratchFolder.deleteAbandoned(root.resolve("tmp"));
        if (Files.isWritable(captures)
                && !catalog.read(this::halfDeletedFolders).isEmpty()) {
            catalog.write(() -> deleteCaptures(halfDeletedFolders()));
        }
    }

    @Override
    public void close() {
        catalog.close();
    }

    private Set<String> knownCaptures() throws SQLException {
        return new HashSet<>(catalog.query("SELECT id FROM captures", row -> row.getString(1)));
    }

    /** Unknown folders with no manifest, which a deletion removes first. */
    private List<String> halfDeletedFolders() throws SQLException, IOException {
        Set<String> known = knownCaptures();
        try (Stream<Path> folders = Files.list(captures)) {
            return folders.map(folder -> folder.getFileName().toString())
                    .filter(id -> ShortHashes.isShortHex(id) && !known.contains(id))
                    .filter(id -> Files.notExists(captures.resolve(id).resolve(Manifest.FILE)))
                    .toList();
        }
    }

    private List<String> deleteCaptures(List<String> ids) {
        for (String id : ids) {
            captures.resolve(id).resolve(Manifest.FILE).toFile().delete();
            ScratchFolder.deleteTree(captures.resolve(id));
        }
        return ids;
    }

    private void moveIn(StoredCapture capture) throws IOException {
        Path target = folderOf(capture);
        // Another process may have published the same capture meanwhile, and a window may be showing that one.
        if (StoredCapture.ifWhole(target).isEmpty()) {
            if (target.equals(capture.folder())) {
                throw new DamagedFileException(
                        "store.just_removed", capture.manifest().id());
            }
            ScratchFolder.deleteTree(target);
            Files.move(capture.folder(), target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private List<StoredRun> loadRuns(String condition, Object... values) throws SQLException {
        record Header(long id, String name, String source) {}
        List<StoredRun> runs = new ArrayList<>();
        for (Header run : catalog.query(
                "SELECT id, name, source FROM runs WHERE " + condition + " ORDER BY used_at DESC, id DESC",
                row -> new Header(row.getLong(1), row.getString(2), row.getString(3)),
                values)) {
            runs.add(new StoredRun(
                    run.name(),
                    run.source(),
                    catalog.query("""
                    SELECT c.id, c.rank, c.device, m.role, m.clock_offset_ns, c.dense_start_ns, c.dense_end_ns, c.partial,
                        m.clock_residual_ns, m.clock_pairs
                    FROM run_captures m JOIN captures c ON c.id = m.capture WHERE m.run = ?
                    ORDER BY c.rank NULLS LAST, c.device, c.dense_start_ns, m.source""", this::member, run.id()),
                    UserData.roleMapOf(catalog, run.id())));
        }
        return runs;
    }

    private StoredRun.Member member(ResultSet row) throws SQLException {
        TimeSpan dense = row.getObject(6) == null ? null : new TimeSpan(row.getLong(6), row.getLong(7));
        return new StoredRun.Member(
                row.getString(1),
                captures.resolve(row.getString(1)),
                row.getObject(2) == null ? null : row.getInt(2),
                row.getObject(3) == null ? null : row.getInt(3),
                row.getString(4),
                new ClockOffset(
                        row.getLong(5),
                        row.getObject(9) == null ? null : row.getLong(9),
                        row.getObject(10) == null ? null : row.getInt(10)),
                dense,
                row.getBoolean(8));
    }
}
