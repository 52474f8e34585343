package dev.ridgeline.store;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Opens a workspace's catalog, and makes it agree with the capture folders. A damaged catalog is moved aside, a lost one
 * is restored from its copy, and a whole capture that it does not know is taken back into its runs. No file is deleted.
 */
final class CatalogRecovery {
    final CatalogDatabase catalog;
    final List<Note> notes = new ArrayList<>();
    private final Path captures;

    CatalogRecovery(Path root, Path captures) {
        this.captures = captures;
        Path file = root.resolve(CatalogDatabase.FILE);
        if (Files.exists(file) && !CatalogDatabase.isSound(file)) {
            moveAside(file)
                    .ifPresent(kept -> notes.add(
                            Note.of(WarningCode.CATALOG_REBUILT, "store.catalog_damaged", file, kept.getFileName())));
        }
        catalog = new CatalogDatabase(file);
        try {
            catalog.migrate(() -> rebuild(restoreFromCopy())).ifPresentOrElse(notes::addAll, this::catchUp);
        } catch (RuntimeException failure) {
            catalog.close();
            throw failure;
        }
    }

    /** Empty if another process has already replaced it. */
    private static synchronized Optional<Path> moveAside(Path file) {
        try (FileChannel lock = FileChannel.open(
                file.resolveSibling("catalog.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            return CatalogDatabase.isSound(file)
                    ? Optional.empty()
                    : Optional.of(Files.move(
                            file, file.resolveSibling("catalog-damaged-" + System.currentTimeMillis() + ".db")));
        } catch (IOException failure) {
            throw new UserException("store.catalog_not_replaced", file, failure);
        }
    }

    private void catchUp() {
        if (!catalog.read(this::unknownCaptures).isEmpty()) {
            try {
                notes.addAll(catalog.writeAndCopy(() -> rebuild(false)));
            } catch (RidgelineException readOnlyOrFull) {
                notes.add(Note.of(WarningCode.CATALOG_REBUILT, "store.not_taken_back", readOnlyOrFull));
            }
        } else if (Files.notExists(catalog.copyFile())) {
            // The first release kept neither a copy nor the runs beside each capture.
            RunMemberships.refresh(
                    catalog,
                    catalog.read(this::knownIds).stream().map(captures::resolve).toList());
            catalog.saveCopy();
        }
    }

    /** Looks again under the write lock: another process may have been publishing a capture, or recovering too. */
    private List<Note> rebuild(boolean restored) throws SQLException, IOException {
        List<Note> done = new ArrayList<>();

        // A copy can be older than the captures in both ways.
        List<StoredCapture> found = restored ? wholeCaptures(id -> true) : unknownCaptures();
        int unknown = unknownCaptures().size();
        for (String id : restored ? knownIds() : Set.<String>of()) {
            if (Files.notExists(captures.resolve(id))) {
                catalog.update("DELETE FROM captures WHERE id = ?", id);
            }
        }
        takeBack(found);
        if (restored) {
            catalog.update("DELETE FROM runs WHERE id NOT IN (SELECT run FROM run_captures)");
            done.add(Note.of(
                    WarningCode.CATALOG_REBUILT,
                    "store.catalog_restored",
                    Files.getLastModifiedTime(catalog.copyFile()).toInstant().truncatedTo(ChronoUnit.SECONDS)));
        }
        for (Path folder : damagedFolders()) {
            done.add(Note.of(
                    WarningCode.CATALOG_REBUILT,
                    "store.folder_damaged",
                    folder,
                    RunMemberships.readFrom(folder).runs().stream()
                            .findFirst()
                            .map(run -> Message.verbatim(run.source()))
                            .orElse(Message.word("unknown"))));
        }
        if (unknown > 0) {
            done.add(Note.of(WarningCode.CATALOG_REBUILT, "store.taken_back", Message.count(unknown, "capture")));
        }
        return done;
    }

    /** Returns whether there was a sound copy. Rows go by column name, since the copy may have an older schema. */
    private boolean restoreFromCopy() throws SQLException {
        if (Files.notExists(catalog.copyFile()) || !CatalogDatabase.isSound(catalog.copyFile())) {
            return false;
        }
        try (CatalogDatabase copy = new CatalogDatabase(catalog.copyFile())) {
            for (String table :
                    catalog.tables().stream().filter(copy.tables()::contains).toList()) {
                List<String> known = columnsOf(catalog, table);
                List<String> columns =
                        columnsOf(copy, table).stream().filter(known::contains).toList();
                String names = String.join(", ", columns);
                String insert = "INSERT OR IGNORE INTO %s (%s) VALUES (?%s)"
                        .formatted(table, names, ", ?".repeat(columns.size() - 1));
                copy.query("SELECT %s FROM %s ORDER BY rowid".formatted(names, table), row -> {
                    Object[] values = new Object[columns.size()];
                    for (int column = 0; column < values.length; column++) {
                        values[column] = row.getObject(column + 1);
                    }
                    return catalog.update(insert, values);
                });
            }
            return !copy.tables().isEmpty();
        }
    }

    private static List<String> columnsOf(CatalogDatabase database, String table) throws SQLException {
        return database.query("SELECT name FROM pragma_table_info(?)", row -> row.getString(1), table);
    }

    private void takeBack(List<StoredCapture> found) throws SQLException {
        Set<String> known = knownIds();
        Map<String, List<StoredCapture>> bySource =
                Lists.groupBy(found, capture -> capture.manifest().source().fingerprint());
        RunGuesser guesser = new RunGuesser(found);
        RunCatalog runs = new RunCatalog(catalog);
        for (StoredCapture capture : found) {
            RunMemberships saved = RunMemberships.readFrom(capture.folder());
            boolean needsGuess =
                    saved.runs().isEmpty() && !known.contains(capture.manifest().id());
            int devices = requireNonNull(
                            bySource.get(capture.manifest().source().fingerprint()))
                    .size();
            for (RunMemberships.Membership membership :
                    needsGuess ? List.of(guesser.membershipOf(capture.manifest())) : saved.runs()) {
                runs.restore(membership, capture.manifest(), devices >= membership.devices(), saved.replaces());
            }
        }
    }

    private List<StoredCapture> unknownCaptures() throws SQLException, IOException {
        return wholeCaptures(Predicate.not(knownIds()::contains));
    }

    /** After the whole ones have been taken back. */
    private List<Path> damagedFolders() throws SQLException, IOException {
        Set<String> known = knownIds();
        try (Stream<Path> folders = Files.list(captures)) {
            return folders.filter(folder ->
                            Files.isDirectory(folder) && !known.contains(String.valueOf(folder.getFileName())))
                    .sorted()
                    .toList();
        }
    }

    private Set<String> knownIds() throws SQLException {
        return new HashSet<>(catalog.query("SELECT id FROM captures", row -> row.getString(1)));
    }

    private List<StoredCapture> wholeCaptures(Predicate<String> wanted) throws IOException {
        try (Stream<Path> folders = Files.list(captures)) {
            return folders.filter(folder -> wanted.test(String.valueOf(folder.getFileName())))
                    .sorted()
                    .flatMap(CatalogRecovery::captureIn)
                    .toList();
        }
    }

    private static Stream<StoredCapture> captureIn(Path folder) {
        try {
            return StoredCapture.ifWhole(folder).stream()
                    .filter(capture -> folder.endsWith(capture.manifest().id()));
        } catch (RidgelineException newerFormat) {
            return Stream.empty();
        }
    }
}
