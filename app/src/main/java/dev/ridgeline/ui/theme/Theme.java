package dev.ridgeline.ui.theme;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import javafx.application.Application;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.WeakChangeListener;
import javafx.scene.Node;

/** Light or dark, for the controls and for all that is drawn. */
public final class Theme {
    private static final BooleanProperty SHOWN_DARK = new SimpleBooleanProperty();
    private static volatile boolean dark;

    private Theme() {}

    /** Any thread may ask. */
    public static boolean isDark() {
        return dark;
    }

    public static void use(boolean wantsDark) {
        dark = wantsDark;
        Application.setUserAgentStylesheet(
                wantsDark ? new PrimerDark().getUserAgentStylesheet() : new PrimerLight().getUserAgentStylesheet());
        SHOWN_DARK.set(wantsDark);
    }

    /** The node keeps the listener alive, so that the theme does not keep the node. */
    public static void onChange(Node owner, Runnable redraw) {
        ChangeListener<Boolean> listener = (observed, before, now) -> redraw.run();
        owner.getProperties().put(listener, listener);
        SHOWN_DARK.addListener(new WeakChangeListener<>(listener));
    }
}
