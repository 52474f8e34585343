package dev.ridgeline.ui.format;

import dev.ridgeline.model.Note;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import java.util.Locale;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;

/** Puts messages into the window's language. The window's own words are in the bundle {@code ui}. */
public final class WindowText {
    private static volatile Language language = Language.EN;

    private WindowText() {}

    /** What is shown keeps its words, so the window is built again after this. */
    public static void use(Language chosen) {
        language = chosen;
    }

    public static Language language() {
        return language;
    }

    public static String get(String key, @Nullable Object... values) {
        String text = of(Message.of("ui." + key, values));
        // Shortcuts use the system's own modifier. A value may be the user's text.
        return SystemUtils.IS_OS_MAC && values.length == 0 ? text.replace("Ctrl+", "Cmd+") : text;
    }

    /** The word for a constant, found under its type's and its own name. */
    public static String of(Enum<?> constant) {
        return get((constant.getDeclaringClass().getSimpleName() + "." + constant.name()).toLowerCase(Locale.ROOT));
    }

    public static String of(Message message) {
        return message.in(language);
    }

    public static String of(Warning warning) {
        return of(Note.from(warning).text());
    }

    public static String reason(Throwable failure) {
        return of(Message.reason(failure));
    }
}
