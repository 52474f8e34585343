package dev.ridgeline.ui;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.bridge.ShippedSamples;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.imports.ImportQueue;
import dev.ridgeline.ui.shell.Preferences;
import dev.ridgeline.ui.shell.ShellViewModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** All that a window works with. Opening and closing it touch the disk, so neither is for the JavaFX thread. */
public final class WindowResources implements AutoCloseable {
    public final Preferences preferences;
    public final BackgroundExecutor background = BackgroundExecutor.forWindow();
    public final ShellViewModel shell;
    public final List<Path> samples;

    private final Workspace workspace;
    private final Ridgeline ridgeline;
    private final ImportQueue imports;

    /** @param choices for this window only */
    public WindowResources(Path folder, Map<Preferences.Key, String> choices) {
        workspace = new Workspace(folder);
        ridgeline = Ridgeline.open(folder);
        preferences = new Preferences(workspace.userData());
        choices.forEach(preferences::override);
        imports = new ImportQueue(ridgeline, background);
        shell = new ShellViewModel(workspace, imports, preferences, background);
        samples = ShippedSamples.captures();
    }

    @Override
    public void close() {
        try (workspace;
                ridgeline) {
            imports.close();
            shell.capture.close();
            shell.live.close();
            background.close();
            shell.previews.close();
        }
    }
}
