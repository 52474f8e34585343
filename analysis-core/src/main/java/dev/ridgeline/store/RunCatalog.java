package dev.ridgeline.store;

import dev.ridgeline.model.TimeSpan;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The catalog's side of publishing captures. Its methods run inside a transaction. */
final class RunCatalog {
    private record Run(long id, String name) {}

    private final CatalogDatabase catalog;
    private final Map<RunTarget, Run> restored = new HashMap<>();

    RunCatalog(CatalogDatabase catalog) {
        this.catalog = catalog;
    }

    /** The target's run, if it already has exactly these captures from that source. */
    Optional<String> runHolding(RunTarget target, String source, List<StoredCapture> captures, @Nullable String role)
            throws SQLException {
        Optional<Run> run = find(target);
        if (run.isEmpty()) {
            return Optional.empty();
        }
        List<String> held = catalog.query(
                "SELECT capture FROM run_captures WHERE run = ? AND source = ? AND role IS ?",
                row -> row.getString(1),
                run.get().id(),
                source,
                role);
        return Set.copyOf(held)
                        .equals(captures.stream()
                                .map(capture -> capture.manifest().id())
                                .collect(Collectors.toSet()))
                ? run.map(Run::name)
                : Optional.empty();
    }

    String add(RunTarget target, String source, List<StoredCapture> captures, @Nullable String role)
            throws SQLException {
        Optional<Run> existing = find(target);
        Run run = existing.isPresent() ? existing.get() : create(target);
        catalog.update("UPDATE runs SET used_at = ? WHERE id = ?", System.currentTimeMillis(), run.id());
        catalog.update("DELETE FROM run_captures WHERE run = ? AND source = ?", run.id(), source);
        for (StoredCapture capture : captures) {
            insert(run, capture.manifest(), capture.manifest().source().fingerprint(), source, role);
        }
        return run.name();
    }

    /**
     * Puts a capture back into a run. Two imports of one source never share a run: the capture takes the place of those that its import was
     * about to replace, and else goes into a run of its own.
     *
     * @param sourceIsComplete false if a capture of the same source is missing, so that the source must be read again
     */
    void restore(
            RunMemberships.Membership membership, Manifest manifest, boolean sourceIsComplete, List<String> replaces)
            throws SQLException {
        RunTarget target = new RunTarget(membership.run(), true, membership.folder(), Set.of());
        Run run = restored.get(target);
        if (run == null) {
            Optional<Run> existing = runsFrom(target.folder()).stream()
                    .filter(each -> each.name().equals(target.name()))
                    .findFirst();
            run = existing.isPresent() ? existing.get() : create(target);
        }
        List<String> otherImport = catalog.query(
                """
                SELECT capture FROM run_captures JOIN captures ON id = capture
                WHERE run = ? AND source = ? AND fingerprint NOT IN (?, '')""",
                row -> row.getString(1),
                run.id(),
                membership.source(),
                manifest.source().fingerprint());
        if (sourceIsComplete && replaces.containsAll(otherImport)) {
            for (String id : otherImport) {
                catalog.update("DELETE FROM run_captures WHERE run = ? AND capture = ?", run.id(), id);
            }
        } else if (!otherImport.isEmpty()) {
            run = create(target);
        }
        restored.put(target, run);
        insert(
                run,
                manifest,
                sourceIsComplete ? manifest.source().fingerprint() : "",
                membership.source(),
                membership.role());
    }

    private void insert(Run run, Manifest manifest, String fingerprint, String source, @Nullable String role)
            throws SQLException {
        TimeSpan dense = manifest.dense();
        catalog.update(
                "INSERT INTO captures VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET fingerprint = excluded.fingerprint",
                manifest.id(),
                fingerprint,
                manifest.rank(),
                manifest.device(),
                manifest.partial(),
                dense == null ? null : dense.startNs(),
                dense == null ? null : dense.endNs());
        catalog.update(
                "INSERT INTO run_captures (run, capture, source, role) VALUES (?, ?, ?, ?)"
                        + " ON CONFLICT DO UPDATE SET source = excluded.source, role = excluded.role",
                run.id(),
                manifest.id(),
                source,
                role);
    }

    Optional<String> nameOf(RunTarget target) throws SQLException {
        return find(target).map(Run::name);
    }

    /** Makes a second run of the same captures, and returns its name. */
    String copy(StoredRun run, String name) throws SQLException {
        Run copy = create(new RunTarget(name, true, run.source(), Set.of()));
        catalog.update("""
    INSERT INTO run_captures SELECT ?, capture, source, role, clock_offset_ns, clock_residual_ns, clock_pairs
    FROM run_captures WHERE run = (SELECT id FROM runs WHERE name = ?)""", copy.id(), run.name());
        return copy.name();
    }

    int setClocks(String run, Map<String, ClockOffset> byCapture) throws SQLException {
        for (Map.Entry<String, ClockOffset> entry : byCapture.entrySet()) {
            ClockOffset clock = entry.getValue();
            catalog.update(
                    "UPDATE run_captures SET clock_offset_ns = ?, clock_residual_ns = ?, clock_pairs = ?"
                            + " WHERE capture = ? AND run = (SELECT id FROM runs WHERE name = ?)",
                    clock.offsetNs(),
                    clock.residualNs(),
                    clock.pairs(),
                    entry.getKey(),
                    run);
        }
        return byCapture.size();
    }

    /** The captures that no run has any more. They stay listed until their folders are gone, or they would be taken back in. */
    List<String> unusedCaptures() throws SQLException {
        return catalog.query(
                "SELECT id FROM captures WHERE id NOT IN (SELECT capture FROM run_captures)", row -> row.getString(1));
    }

    private List<Run> runsFrom(String folder) throws SQLException {
        return catalog.query(
                "SELECT id, name FROM runs WHERE source = ? ORDER BY used_at DESC, id",
                row -> new Run(row.getLong(1), row.getString(2)),
                folder);
    }

    private Optional<Run> find(RunTarget target) throws SQLException {
        for (Run run : runsFrom(target.folder())) {
            boolean nameFits = !target.nameIsChosen() || target.names(run.name());
            if (target.exists()
                    ? run.name().equals(target.name())
                    : nameFits
                            && catalog.anyMatch(
                                    "SELECT source FROM run_captures WHERE run = ?",
                                    target.sources()::contains,
                                    run.id())) {
                return Optional.of(run);
            }
        }
        return Optional.empty();
    }

    private Run create(RunTarget target) throws SQLException {
        Set<String> taken = new HashSet<>(catalog.query("SELECT name FROM runs", row -> row.getString(1)));
        String name = target.name();
        for (int suffix = 2; taken.contains(name); suffix++) {
            name = target.name() + "-" + suffix;
        }
        return new Run(
                catalog.query(
                                "INSERT INTO runs (name, source, used_at) VALUES (?, ?, 0) RETURNING id",
                                row -> row.getLong(1),
                                name,
                                target.folder())
                        .get(0),
                name);
    }
}
