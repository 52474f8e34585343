package dev.ridgeline.discover;

import dev.ridgeline.model.SourceFacts;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * One recording on disk, which may cover several devices.
 *
 * @param location the folder or file that a user would call the capture
 * @param facts what its small files say; the reader completes them
 */
public record CaptureSource(Path location, SourceFormat format, Map<Part, List<Path>> files, SourceFacts facts) {
    public List<Path> files(Part part) {
        return files.getOrDefault(part, List.of());
    }

    public List<Path> allFiles() {
        return files.values().stream().flatMap(List::stream).sorted().toList();
    }

    public long sizeBytes() {
        return allFiles().stream().mapToLong(file -> file.toFile().length()).sum();
    }
}
