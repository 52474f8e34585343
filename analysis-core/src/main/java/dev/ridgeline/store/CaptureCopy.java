package dev.ridgeline.store;

import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SourceStreams;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.tables.Arguments;
import dev.ridgeline.store.tables.LaneRows;
import dev.ridgeline.store.tables.Lanes;
import dev.ridgeline.store.tables.Links;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.store.tables.SampleGroups;
import dev.ridgeline.store.tables.Samples;
import dev.ridgeline.store.tables.SliceGroups;
import dev.ridgeline.store.tables.Slices;
import dev.ridgeline.store.tables.Strings;
import dev.ridgeline.store.tables.Tasks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Takes in a capture folder that another workspace made. */
public final class CaptureCopy {
    private static final Set<String> TABLES = Set.of(
            Slices.FILE,
            SliceGroups.FILE,
            SampleGroups.FILE,
            LaneRows.FILE,
            Lanes.FILE,
            Tasks.FILE,
            Marks.FILE,
            Links.FILE,
            Samples.FILE,
            Strings.FILE,
            Arguments.FILE);

    private CaptureCopy() {}

    /** Copies it into the scratch folder and checks the copy. Its saved results are not trusted, and stay behind. */
    public static StoredCapture copy(Path from, Path scratch, Progress progress) throws IOException {
        Manifest manifest = Manifest.read(from);
        Set<String> listed = new HashSet<>(manifest.files().keySet());
        listed.remove(StoredCapture.GRADIENT_SUMMARY);
        if (!listed.equals(TABLES)) {
            throw new RidgelineException("%s does not list a capture's tables. Copy the folder again."
                    .formatted(from.resolve(Manifest.FILE)));
        }
        Path folder = Files.createDirectory(scratch.resolve(manifest.id()));
        for (String name : manifest.files().keySet()) {
            try (InputStream in = SourceStreams.open(from.resolve(name), progress)) {
                Files.copy(in, folder.resolve(name));
            }
            if (!Manifest.FileCheck.of(folder.resolve(name))
                    .equals(manifest.files().get(name))) {
                throw new RidgelineException("%s is damaged: it does not match its checksum. Copy the folder again."
                        .formatted(from.resolve(name)));
            }
        }
        JsonFiles.write(folder.resolve(Manifest.FILE), manifest);
        return new StoredCapture(folder, manifest);
    }
}
