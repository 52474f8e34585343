package dev.ridgeline.ui.shell;

import java.util.Arrays;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What fills the window: the open run, or a tool that needs none. */
public enum MainPage {
    RUN(Feather.ACTIVITY),
    OPERATORS(Feather.CHECK_SQUARE),
    CAPTURE(Feather.DISC),
    LIVE(Feather.RADIO);

    private final Feather icon;

    MainPage(Feather icon) {
        this.icon = icon;
    }

    static MainPage named(String name) {
        return Arrays.stream(values())
                .filter(page -> page.name().equals(name))
                .findFirst()
                .orElse(RUN);
    }

    FontIcon icon() {
        return new FontIcon(icon);
    }
}
