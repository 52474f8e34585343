package dev.ridgeline.store;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.stream.Stream;

/** Moves and deletes a capture's folder. Windows does neither while any program has one of its files mapped, but it lets such a file be renamed. */
final class CaptureFolders {
    private CaptureFolders() {}

    /** Returns whether it is gone. The manifest goes first, so that what is left never passes for a capture. */
    static boolean delete(Path folder, Path scratch) {
        if (!ScratchFolder.deleteTree(folder.resolve(Manifest.FILE))) {
            return false;
        } else if (ScratchFolder.deleteTree(folder)) {
            return true;
        }
        // A later import deletes them there.
        try (ScratchFolder bin = ScratchFolder.create(scratch)) {
            moveFiles(folder, bin.path);
            return true;
        } catch (IOException inUse) {
            return false;
        }
    }

    static void move(Path folder, Path target) throws IOException {
        try {
            Files.move(folder, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (AccessDeniedException inUse) {
            moveFiles(folder, Files.createDirectory(target));
        }
    }

    private static void moveFiles(Path folder, Path target) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted(Comparator.comparing(each -> each.endsWith(Manifest.FILE)))
                    .toList()) {
                Files.move(file, target.resolve(file.getFileName()), StandardCopyOption.ATOMIC_MOVE);
            }
        }
        Files.delete(folder);
    }
}
