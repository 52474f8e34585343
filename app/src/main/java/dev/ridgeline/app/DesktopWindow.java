package dev.ridgeline.app;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.cli.Window;
import dev.ridgeline.ui.WindowLauncher;
import dev.ridgeline.ui.support.Preferences;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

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
            Map<Preferences.Key, String> choices = new EnumMap<>(Preferences.Key.class);
            Optional.ofNullable(request.view()).ifPresent(view -> choices.put(Preferences.Key.VIEW, view.name()));
            Optional.ofNullable(request.theme()).ifPresent(theme -> choices.put(Preferences.Key.THEME, theme));
            Optional.ofNullable(request.language())
                    .ifPresent(language -> choices.put(Preferences.Key.LANGUAGE, language));
            Optional.ofNullable(request.earlier()).ifPresent(run -> choices.put(Preferences.Key.EARLIER, run));
            choices.put(
                    Preferences.Key.OP_RESULTS,
                    request.opResults().stream().map(Path::toString).collect(Collectors.joining("\n")));
            if (request.unaligned()) {
                choices.put(Preferences.Key.ALIGN_CLOCKS, "false");
            }
            return WindowLauncher.show(
                    request.workspace(),
                    request.run(),
                    choices,
                    request.screenshot(),
                    request.width(),
                    request.height());
        } catch (LinkageError noJavaFx) {
            return false;
        }
    }
}
