package dev.ridgeline.app;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.cli.Window;
import dev.ridgeline.ui.WindowLauncher;

/** The one place from which the command line reaches JavaFX; none of it loads before {@link #show}. */
final class DesktopWindow implements Window {
    @Override
    public boolean hasDisplay() {
        String system = System.getProperty("os.name", "");
        return system.startsWith("Windows")
                || system.startsWith("Mac")
                || System.getProperty("glass.platform") != null
                || !requireNonNullElse(System.getenv("DISPLAY"), "").isEmpty();
    }

    @Override
    public boolean show(Request request) {
        try {
            return WindowLauncher.show(
                    request.workspace(), request.selection(), request.screenshot(), request.width(), request.height());
        } catch (LinkageError noJavaFx) {
            return false;
        }
    }
}
