package dev.ridgeline.store;

import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.UserException;
import dev.ridgeline.store.tables.CaptureTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Takes in a capture folder that another workspace made. */
public final class CaptureCopy {

    private CaptureCopy() {}

    /** Copies it into the scratch folder and checks the copy. Its saved results are not trusted, and stay behind. */
    public static StoredCapture copy(Path from, Path scratch, Progress progress) throws IOException {
        Manifest manifest = Manifest.read(from);
        Set<String> listed = manifest.files().keySet();
        // A later release may have added tables. Their names still must not lead out of the folder.
        if (!listed.stream().allMatch(StoredCapture.FILE_NAME.asMatchPredicate())
                || CaptureTable.ALL.stream()
                        .anyMatch(table -> table.isRequiredOf(manifest.source().readerVersion())
                                && !listed.contains(table.fileName()))) {
            throw new UserException("store.tables_not_listed", from.resolve(Manifest.FILE));
        }
        Path folder = Files.createDirectory(scratch.resolve(manifest.id()));
        for (String name : manifest.files().keySet()) {
            try (InputStream in = SourceStreams.open(from.resolve(name), progress)) {
                Files.copy(in, folder.resolve(name));
            }
            if (!Manifest.FileCheck.of(folder.resolve(name))
                    .equals(manifest.files().get(name))) {
                throw new UserException("store.checksum", from.resolve(name));
            }
        }
        JsonFiles.write(folder.resolve(Manifest.FILE), manifest);
        return new StoredCapture(folder, manifest);
    }
}
