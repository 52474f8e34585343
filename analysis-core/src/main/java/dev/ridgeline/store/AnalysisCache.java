package dev.ridgeline.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * One analysis's results for a capture, kept in a file of their own in its folder. They are only a cache: missing,
 * damaged or outdated ones are computed again.
 *
 * @param version raise it with every change that alters a figure or a note
 */
public record AnalysisCache<T>(String name, int version, Class<T> type) {
    public T get(StoredCapture capture, Supplier<T> compute) {
        Path file = capture.folder().resolve("results-" + name + "-" + version + ".json.gz");
        try {
            return JsonFiles.readCompressed(file, type);
        } catch (IOException missingOrDamaged) {
            T results = compute.get();
            save(results, file);
            return results;
        }
    }

    private void save(T results, Path file) {
        try (DirectoryStream<Path> otherVersions =
                Files.newDirectoryStream(requireNonNull(file.getParent()), "results-" + name + "-*.json*")) {
            for (Path other : otherVersions) {
                Files.deleteIfExists(other);
            }
            JsonFiles.writeCompressed(file, results);
        } catch (IOException readOnlyOrFull) {
            // The results are still right; they will be computed again next time.
        }
    }
}
