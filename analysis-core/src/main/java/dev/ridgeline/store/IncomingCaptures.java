package dev.ridgeline.store;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.io.ShortHashes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Captures that another machine has built, and that the catalog does not list yet. Those of one source appear at once, by a rename, so a
 * task that is killed leaves none, and one that is run twice leaves them once. They outlive a killed driver.
 */
public final class IncomingCaptures {
    private static final String LISTING = "captures.json";
    /** What nobody has taken for so long is of a source that has changed. */
    private static final Duration KEPT = Duration.ofDays(30);

    record Listing(List<String> ids) {}

    private final Path workspace;
    private final Path folder;

    /** It does not open the workspace's catalog. */
    public IncomingCaptures(Path workspace) {
        this.workspace = workspace;
        this.folder = workspace.resolve("incoming");
    }

    public ScratchFolder newScratch() throws IOException {
        return ScratchFolder.create(workspace.resolve("tmp"));
    }

    /** @param made in one scratch folder */
    public void put(String key, List<StoredCapture> made, ScratchFolder scratch) throws IOException {
        Path ready = Files.createDirectory(scratch.path.resolve("ready"));
        for (StoredCapture capture : made) {
            Files.move(capture.folder(), ready.resolve(capture.manifest().id()));
        }
        JsonFiles.write(
                ready.resolve(LISTING),
                new Listing(
                        made.stream().map(capture -> capture.manifest().id()).toList()));
        Files.createDirectories(folder);
        try {
            Files.move(ready, folder.resolve(key), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException taken) {
            if (get(key).isEmpty()) {
                throw taken;
            }
        }
    }

    /** None unless all of that source's are whole. */
    public List<StoredCapture> get(String key) {
        try {
            List<String> ids = JsonFiles.read(folder.resolve(key).resolve(LISTING), Listing.class).ids;
            List<StoredCapture> whole = ids.stream()
                    .filter(ShortHashes::isShortHex)
                    .flatMap(id -> StoredCapture.ifWhole(folder.resolve(key).resolve(id)).stream())
                    .toList();
            return whole.size() == ids.size() ? whole : List.of();
        } catch (IOException absent) {
            return List.of();
        }
    }

    public void remove(String key) {
        ScratchFolder.deleteTree(folder.resolve(key));
    }

    void deleteOld() {
        for (File each : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            if (ShortHashes.isShortHex(each.getName())
                    && Instant.ofEpochMilli(each.lastModified()).plus(KEPT).isBefore(Instant.now())) {
                remove(each.getName());
            }
        }
    }
}
