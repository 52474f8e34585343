package dev.ridgeline.discover;

import dev.ridgeline.dialect.RlRoleNames;
import dev.ridgeline.model.SourceMetadata;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One recording on disk, which may cover several devices.
 *
 * @param location the folder or file that a user would call the capture; inside an archive, a path through it
 * @param facts what its small files say; the reader completes them
 * @param otherExport the same recording in its other form, where text and database lie side by side
 */
public record CaptureSource(
        Path location,
        SourceFormat format,
        Map<FileRole, List<Path>> files,
        SourceMetadata facts,
        @Nullable CaptureSource otherExport) {
    public CaptureSource(Path location, SourceFormat format, Map<FileRole, List<Path>> files, SourceMetadata facts) {
        this(location, format, files, facts, null);
    }

    public List<Path> files(FileRole fileRole) {
        return files.getOrDefault(fileRole, List.of());
    }

    public List<Path> allFiles() {
        return files.values().stream().flatMap(List::stream).sorted().toList();
    }

    public long sizeBytes() {
        return allFiles().stream().mapToLong(file -> file.toFile().length()).sum();
    }

    /** verl names a role only by the folder that holds its captures. An unknown folder beside known ones is a role too. */
    public @Nullable String role() {
        Path parent = location.getParent();
        if (format == SourceFormat.RIDGELINE || parent == null) {
            return facts.role;
        }
        String name = String.valueOf(parent.getFileName());
        String known = RlRoleNames.roleOfFolder(name);
        boolean besideKnown = known == null
                && String.valueOf(location.getFileName()).endsWith("_ascend_pt")
                && name.matches("[a-z]+(?:_[a-z]+)+")
                && RlRoleNames.roles().stream().anyMatch(role -> Files.isDirectory(parent.resolveSibling(role)));
        return besideKnown ? name : known;
    }

    /** The step by which verl up to v0.7.0 names the folder above its whole-step captures. */
    public @Nullable String step() {
        Path parent = location.getParent();
        if (parent == null) {
            return null;
        }
        Path folder = parent.endsWith(RlRoleNames.WHOLE_STEP_FOLDER)
                ? parent.getParent()
                : Files.isDirectory(parent.resolve(RlRoleNames.WHOLE_STEP_FOLDER)) ? parent : null;
        String name = folder == null ? "" : String.valueOf(folder.getFileName());
        return name.matches("\\d{1,7}") ? name : null;
    }

    public CaptureSource withOtherExport(@Nullable CaptureSource other) {
        return new CaptureSource(location, format, files, facts, other);
    }

    /** With one more side file, in both exports. */
    CaptureSource with(FileRole fileRole, Path file) {
        Map<FileRole, List<Path>> more = new HashMap<>(files);
        more.put(fileRole, List.of(file));
        return new CaptureSource(
                location, format, more, facts, otherExport == null ? null : otherExport.with(fileRole, file));
    }

    public CaptureSource at(Path newLocation) {
        return new CaptureSource(
                newLocation, format, files, facts, otherExport == null ? null : otherExport.at(newLocation));
    }

    /** What turns a raw capture into one that can be read, on a machine with the vendor's toolkit. */
    public String parseCommand() {
        String folder = "'" + location.toString().replace("'", "'\\''") + "'";
        return switch (format) {
            case MSPROF_RAW -> "msprof --export=on --output=" + folder;
            case MINDSPORE_RAW ->
                "python3 -c 'import sys; from mindspore.profiler.profiler import analyse; analyse(sys.argv[1])' "
                        + folder;
            default -> "python3 -c 'import sys, torch_npu; torch_npu.profiler.profiler.analyse(sys.argv[1])' " + folder;
        };
    }
}
