package dev.ridgeline.cli;

import dev.ridgeline.analysis.capture.CachedStepResults;
import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.store.Manifest;

/**
 * Nearly every command reads manifests and saved results. Setting Jackson up for them takes a fifth of a short command,
 * and another core is idle while the arguments are parsed.
 */
public final class Preloading {
    private Preloading() {}

    public static void start() {
        Thread thread = new Thread(Preloading::load, "ridgeline-preload");
        thread.setDaemon(true);
        thread.start();
    }

    private static void load() {
        SmallJsonFiles.parse(new byte[] {'{', '}'});
        JsonFiles.prepare(Manifest.class);
        JsonFiles.prepare(CachedStepResults.class);
    }
}
