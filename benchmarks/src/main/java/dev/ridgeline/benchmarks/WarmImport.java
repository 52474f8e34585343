package dev.ridgeline.benchmarks;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** A process that imports a capture several times, and prints the seconds of the last time. */
public final class WarmImport {
    private static final int IMPORTS = 3;

    private WarmImport() {}

    /** Takes an empty workspace and the capture. */
    public static void main(String[] arguments) throws IOException {
        Path workspace = Files.createDirectories(Path.of(arguments[0]));
        long tookNs = 0;
        for (int count = 0; count < IMPORTS; count++) {
            PathUtils.cleanDirectory(workspace);
            long startNs = System.nanoTime();
            try (Ridgeline ridgeline = Ridgeline.open(workspace)) {
                ridgeline.importPaths(List.of(Path.of(arguments[1])), ImportOptions.defaults());
            }
            tookNs = System.nanoTime() - startNs;
        }
        System.out.println((double) tookNs / 1e9);
    }
}
