package dev.ridgeline.store;

import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.text.Message;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What users make in a workspace. It belongs to a run, outlives the run's captures being imported again, and goes with the run. */
public final class UserData {
    /**
     * A named moment. It is kept on one capture's own clock, so it stays put when clocks are aligned or the origin moves.
     *
     * @param positionNs from the run's origin
     */
    public record Marker(long id, String name, long positionNs) {}

    /** What a run's documents are for. The name is stored. */
    public enum Kind {
        LANE_LAYOUT,
        FUSION_PLAN,
        ROLE_MAP,
        KERNEL_MAP,
        SCENARIO,
        NOTES,
        /** A pack whose markers and documents have been taken in, and must not come again. */
        PACK,
        /** A {@link StoredRun.Job}. */
        JOB,
        /** A table of results of that job, by its command. */
        SUMMARY
    }

    /** What a profile is of. Profiles belong to no run. The name is stored. */
    public enum Profile {
        TARGET,
        CAPTURE,
        QUERY
    }

    /** A marker as it is stored, on its capture's own clock. */
    record AnchoredMarker(String capture, @Nullable Integer rank, long timeNs, String name) {}

    record Notes(String text) {}

    private final CatalogDatabase catalog;

    UserData(CatalogDatabase catalog) {
        this.catalog = catalog;
    }

    /** In order of time. */
    public List<Marker> markers(StoredRun run) {
        long originNs = run.originNs();
        return anchoredMarkers(run.name()).entrySet().stream()
                .map(each -> new Marker(
                        each.getKey(),
                        each.getValue().name,
                        each.getValue().timeNs
                                + clockOffsetNs(run, each.getValue().capture, each.getValue().rank)
                                - originNs))
                .sorted(Comparator.comparingLong(Marker::positionNs))
                .toList();
    }

    /** By id. */
    Map<Long, AnchoredMarker> anchoredMarkers(String run) {
        Map<Long, AnchoredMarker> markers = new TreeMap<>();
        catalog.read(() -> catalog.query(
                        "SELECT m.id, m.capture, m.rank, m.time_ns, m.name FROM markers m JOIN runs r ON r.id = m.run WHERE r.name = ?",
                        row -> Map.entry(
                                row.getLong(1),
                                new AnchoredMarker(
                                        row.getString(2),
                                        row.getObject(3) == null ? null : row.getInt(3),
                                        row.getLong(4),
                                        row.getString(5))),
                        run))
                .forEach(each -> markers.put(each.getKey(), each.getValue()));
        return markers;
    }

    public void addMarker(StoredRun run, StoredRun.Member anchor, String name, long positionNs) {
        addMarkers(
                run.name(),
                List.of(new AnchoredMarker(
                        anchor.id(), anchor.rank(), positionNs + run.originNs() - anchor.clockOffsetNs(), name)));
    }

    void addMarkers(String run, List<AnchoredMarker> markers) {
        catalog.writeAndCopy(() -> {
            for (AnchoredMarker marker : markers) {
                catalog.update(
                        "INSERT INTO markers (run, capture, rank, time_ns, name) SELECT id, ?, ?, ?, ? FROM runs WHERE name = ?",
                        marker.capture,
                        marker.rank,
                        marker.timeNs,
                        marker.name,
                        run);
            }
            return markers.size();
        });
    }

    /** What the user has written about the run; empty if nothing. */
    public String notes(String run) {
        return documents(run, Kind.NOTES).values().stream()
                .findFirst()
                .map(json -> JsonFiles.fromText(json, Notes.class, Message.of("store.notes")).text)
                .orElse("");
    }

    public void putNotes(String run, String text) {
        putDocument(run, Kind.NOTES, "", JsonFiles.toText(new Notes(text)));
    }

    public void renameMarker(long id, String name) {
        catalog.writeAndCopy(() -> catalog.update("UPDATE markers SET name = ? WHERE id = ?", name, id));
    }

    public void removeMarker(long id) {
        catalog.writeAndCopy(() -> catalog.update("DELETE FROM markers WHERE id = ?", id));
    }

    /** A run's JSON documents of one kind, by name, the oldest first. */
    public Map<String, String> documents(String run, Kind kind) {
        return pairs(
                "SELECT d.name, d.body FROM documents d JOIN runs r ON r.id = d.run WHERE r.name = ? AND d.kind = ? ORDER BY d.rowid",
                run,
                kind.name());
    }

    public void putDocument(String run, Kind kind, String name, String json) {
        catalog.writeAndCopy(() -> catalog.update(
                "INSERT OR REPLACE INTO documents (run, kind, name, body) SELECT id, ?, ?, ? FROM runs WHERE name = ?",
                kind.name(),
                name,
                json,
                run));
    }

    public void removeDocument(String run, Kind kind, String name) {
        catalog.writeAndCopy(() -> catalog.update(
                "DELETE FROM documents WHERE kind = ? AND name = ? AND run = (SELECT id FROM runs WHERE name = ?)",
                kind.name(),
                name,
                run));
    }

    /** Inside a transaction. */
    static RoleMap roleMapOf(CatalogDatabase catalog, long run) throws SQLException {
        return onlyDocument(catalog, run, Kind.ROLE_MAP)
                .map(json -> JsonFiles.fromText(json, RoleMap.class, Message.of("store.role_map")))
                .orElse(RoleMap.NONE);
    }

    /** Inside a transaction. */
    static KernelMap kernelMapOf(CatalogDatabase catalog, long run) throws SQLException {
        return onlyDocument(catalog, run, Kind.KERNEL_MAP)
                .map(json -> JsonFiles.fromText(json, KernelMap.class, Message.of("store.kernel_map")))
                .orElse(KernelMap.NONE);
    }

    /** Inside a transaction. */
    static StoredRun.@Nullable Job jobOf(CatalogDatabase catalog, long run) throws SQLException {
        return onlyDocument(catalog, run, Kind.JOB)
                .map(json -> JsonFiles.fromText(json, StoredRun.Job.class, Message.of("store.job")))
                .orElse(null);
    }

    private static Optional<String> onlyDocument(CatalogDatabase catalog, long run, Kind kind) throws SQLException {
        return catalog
                .query(
                        "SELECT body FROM documents WHERE run = ? AND kind = ?",
                        row -> row.getString(1),
                        run,
                        kind.name())
                .stream()
                .findFirst();
    }

    public void putKernelMap(String run, KernelMap map) {
        putDocument(run, Kind.KERNEL_MAP, "", JsonFiles.toText(map));
    }

    public void putRoleMap(String run, RoleMap map) {
        putDocument(run, Kind.ROLE_MAP, "", JsonFiles.toText(map));
    }

    /** JSON documents, by name. */
    public Map<String, String> profiles(Profile kind) {
        return pairs("SELECT name, body FROM profiles WHERE kind = ? ORDER BY name", kind.name());
    }

    public void putProfile(Profile kind, String name, String json) {
        catalog.writeAndCopy(
                () -> catalog.update("INSERT OR REPLACE INTO profiles VALUES (?, ?, ?)", kind.name(), name, json));
    }

    public void removeProfile(Profile kind, String name) {
        catalog.writeAndCopy(
                () -> catalog.update("DELETE FROM profiles WHERE kind = ? AND name = ?", kind.name(), name));
    }

    /** Choices that belong to no run. */
    public Map<String, String> settings() {
        return pairs("SELECT name, value FROM settings");
    }

    public void putSettings(Map<String, String> settings) {
        catalog.writeAndCopy(() -> {
            for (Map.Entry<String, String> setting : settings.entrySet()) {
                catalog.update("INSERT OR REPLACE INTO settings VALUES (?, ?)", setting.getKey(), setting.getValue());
            }
            return settings.size();
        });
    }

    private Map<String, String> pairs(String sql, Object... values) {
        Map<String, String> pairs = new LinkedHashMap<>();
        catalog.read(() -> catalog.query(sql, row -> Map.entry(row.getString(1), row.getString(2)), values))
                .forEach(pair -> pairs.put(pair.getKey(), pair.getValue()));
        return pairs;
    }

    /** A capture that was imported again has a new id, but its rank's clock. */
    private static long clockOffsetNs(StoredRun run, String capture, @Nullable Integer rank) {
        return Stream.concat(
                        run.members().stream().filter(member -> member.id().equals(capture)),
                        run.members().stream().filter(member -> Objects.equals(member.rank(), rank)))
                .mapToLong(StoredRun.Member::clockOffsetNs)
                .findFirst()
                .orElse(0);
    }
}
