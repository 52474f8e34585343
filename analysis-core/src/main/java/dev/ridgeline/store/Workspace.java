package dev.ridgeline.store;

import dev.ridgeline.io.DamagedFileException;
import dev.ridgeline.io.ShortHashes;
import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/**
 * The folder in which imported runs live. Several threads and processes may use one at once.
 *
 * <p>Capture folders appear and disappear only under the catalog's write lock. Only a capture that the catalog lists
 * as unused is ever deleted: any other may be the only copy.
 */
public final class Workspace implements AutoCloseable {
    public final Path root;
    private final Path captures;
    private final CatalogDatabase catalog;

    /** What had to be repaired to open it. */
    public final List<Note> recoveryNotes;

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
        CatalogRecovery recovery = new CatalogRecovery(root, captures);
        catalog = recovery.catalog;
        recoveryNotes = List.copyOf(recovery.notes);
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

    /** Differs from the last answer if another program, or another instance in this one, has changed the catalog since. */
    public long outsideChanges() {
        return catalog.read(() -> catalog.query("PRAGMA data_version", row -> row.getLong(1)))
                .get(0);
    }

    /** The run that an import with this target would change. */
    public Optional<StoredRun> runOf(RunTarget target) {
        return catalog.read(() -> new RunCatalog(catalog).nameOf(target)).flatMap(this::findRun);
    }

    /** Makes a second run of the same captures. Returns its name, which has a suffix if the wanted one is taken. */
    public String copy(String name, String wanted) {
        StoredRun run = run(name);
        String copy = catalog.writeAndCopy(() -> new RunCatalog(catalog).copy(run, wanted));
        RunMemberships.refresh(catalog, foldersOf(run));
        return copy;
    }

    /** Makes a run without captures, and returns its name. */
    public String create(RunTarget target) {
        return catalog.writeAndCopy(() -> new RunCatalog(catalog).add(target, "", List.of(), null));
    }

    public StoredRun run(String name) {
        return findRun(name).orElseThrow(() -> new UserException("store.no_such_run", name, root));
    }

    /** The captures made from a source with this fingerprint; none unless all of them match their checksums. */
    public List<StoredCapture> capturesOf(String fingerprint) {
        return capturesOf(fingerprint, true);
    }

    /** @param readsAll false to go by the files' sizes, where reading them would take hours. A file is still checked when it is used */
    public List<StoredCapture> capturesOf(String fingerprint, boolean readsAll) {
        List<StoredCapture> found = new ArrayList<>();
        for (String id : catalog.read(() -> catalog.query(
                "SELECT id FROM captures WHERE fingerprint = ? ORDER BY device",
                row -> row.getString(1),
                fingerprint))) {
            Optional<StoredCapture> capture = readsAll
                    ? StoredCapture.ifIntact(captures.resolve(id))
                    : StoredCapture.ifWhole(captures.resolve(id));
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
        return known ? StoredCapture.ifIntact(captures.resolve(id)) : Optional.empty();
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
        if (unchanged.isPresent()) {
            return unchanged.get();
        }
        List<String> replaced = new ArrayList<>();
        String name = catalog.write(() -> {
            replaced.addAll(catalog.query(
                    "SELECT DISTINCT capture FROM run_captures WHERE run IN (SELECT id FROM runs WHERE source = ?) AND source = ?",
                    row -> row.getString(1),
                    target.folder(),
                    source));
            String run = registry.add(target, source, made, role);
            for (StoredCapture capture : made) {
                moveIn(capture, replaced);
            }
            return run;
        });
        RunMemberships.refresh(catalog, replaced.stream().map(captures::resolve).toList());
        if (!replaced.isEmpty()) {
            deleteUnusedCaptures();
        }
        return name;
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
        List<Path> folders = foldersOf(run(name));
        catalog.writeAndCopy(() -> {
            if (!catalog.query("SELECT 1 FROM runs WHERE name = ? AND name <> ?", row -> true, newName, name)
                    .isEmpty()) {
                throw new UserException("store.name_taken", newName);
            }
            return catalog.update("UPDATE runs SET name = ? WHERE name = ?", newName, name);
        });
        RunMemberships.refresh(catalog, folders);
    }

    /** @param byCapture captures that have left the run meanwhile are passed over */
    public void setClocks(String run, Map<String, ClockOffset> byCapture) {
        catalog.write(() -> new RunCatalog(catalog).setClocks(run, byCapture));
    }

    /** Deletes a run, and those of its captures that no other run has. */
    public void remove(String name) {
        List<Path> folders = foldersOf(run(name));
        List<String> ownCaptures = catalog.read(() -> catalog.query(
                "SELECT capture FROM run_captures m JOIN runs r ON r.id = m.run GROUP BY capture HAVING count(*) = 1 AND min(r.name) = ?",
                row -> row.getString(1),
                name));
        CatalogDatabase.Work<Integer> removal = () -> catalog.update("DELETE FROM runs WHERE name = ?", name);
        try {
            catalog.write(removal);
        } catch (RidgelineException failure) {
            if (!CatalogDatabase.isCausedBy(
                    failure,
                    SQLiteErrorCode.SQLITE_FULL,
                    SQLiteErrorCode.SQLITE_IOERR,
                    SQLiteErrorCode.SQLITE_CANTOPEN)) {
                throw failure;
            }
            // Even a deletion needs room for the catalog's journal, so on a full disk the files go first.
            ownCaptures.forEach(this::deleteFolder);
            ScratchFolder.deleteAbandoned(root.resolve("tmp"));
            catalog.write(removal);
        }
        deleteLeftovers();
        RunMemberships.refresh(catalog, folders);
        catalog.saveCopy();
    }

    /** Deletes what interrupted imports and removals have left. It takes no write lock if there is nothing. */
    public void deleteLeftovers() {
        ScratchFolder.deleteAbandoned(root.resolve("tmp"));
        new IncomingCaptures(root).deleteOld();
        deleteUnusedCaptures();
    }

    @Override
    public void close() {
        catalog.saveCopyIfChanged();
        catalog.close();
    }

    private void deleteUnusedCaptures() {
        RunCatalog registry = new RunCatalog(catalog);
        try {
            if (!catalog.read(registry::unusedCaptures).isEmpty()) {
                catalog.write(() -> {
                    for (String id : registry.unusedCaptures()) {
                        if (deleteFolder(id)) {
                            catalog.update("DELETE FROM captures WHERE id = ?", id);
                        }
                    }
                    return true;
                });
            }
        } catch (RidgelineException readOnlyOrFull) {
            // They stay listed as unused, for the next call.
        }
    }

    /** Returns whether it is gone. */
    private boolean deleteFolder(String id) {
        return ShortHashes.isShortHex(id) && CaptureFolders.delete(captures.resolve(id), root.resolve("tmp"));
    }

    private static List<Path> foldersOf(StoredRun run) {
        return run.members().stream().map(StoredRun.Member::folder).toList();
    }

    private void moveIn(StoredCapture capture, List<String> replaced) throws SQLException, IOException {
        Path target = folderOf(capture);
        RunMemberships memberships =
                RunMemberships.of(catalog, capture.manifest().id(), replaced);
        // Another process may have published the same capture meanwhile, and a window may be showing that one.
        if (StoredCapture.ifIntact(target).isPresent()) {
            memberships.writeTo(target);
        } else if (target.equals(capture.folder())) {
            throw new DamagedFileException(
                    "store.just_removed", capture.manifest().id());
        } else {
            memberships.writeTo(capture.folder());
            CaptureFolders.delete(target, root.resolve("tmp"));
            CaptureFolders.move(capture.folder(), target);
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
                            UserData.roleMapOf(catalog, run.id()),
                            UserData.jobOf(catalog, run.id()))
                    .withKernelMap(UserData.kernelMapOf(catalog, run.id())));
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
                row.getBoolean(8),
                KernelMap.NONE);
    }
}
