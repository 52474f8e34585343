package dev.ridgeline.ui.shell;

import java.util.Arrays;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The views of a run, in the order of their tabs. */
public enum RunViewKind {
    OVERVIEW(Feather.PIE_CHART),
    TIMELINE(Feather.ALIGN_LEFT),
    ROLES(Feather.LAYERS),
    GRADIENTS(Feather.TRENDING_UP),
    FUSION(Feather.SCISSORS),
    RANKS(Feather.GRID),
    COMMUNICATION(Feather.SHARE_2),
    IDLE(Feather.PAUSE_CIRCLE),
    KERNELS(Feather.CPU),
    MEMORY(Feather.DATABASE),
    WHATIF(Feather.SLIDERS),
    COMPARE(Feather.COLUMNS),
    QUERY(Feather.TERMINAL);

    private final Feather icon;

    RunViewKind(Feather icon) {
        this.icon = icon;
    }

    static RunViewKind named(String name) {
        return Arrays.stream(values())
                .filter(view -> view.name().equals(name))
                .findFirst()
                .orElse(OVERVIEW);
    }

    FontIcon icon() {
        return new FontIcon(icon);
    }
}
