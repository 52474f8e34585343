package dev.ridgeline.ui.support;

import java.util.Locale;
import java.util.ResourceBundle;

/** The window's words. */
public final class Messages {
    private static final ResourceBundle BUNDLE = ResourceBundle.getBundle("dev.ridgeline.ui.messages");

    private Messages() {}

    public static String get(String key, Object... values) {
        return BUNDLE.getString(key).formatted(values);
    }

    /** The word for a constant, found under its type's and its own name. */
    public static String of(Enum<?> constant) {
        return get((constant.getDeclaringClass().getSimpleName() + "." + constant.name()).toLowerCase(Locale.ROOT));
    }
}
