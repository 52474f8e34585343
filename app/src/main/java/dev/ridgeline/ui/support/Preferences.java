package dev.ridgeline.ui.support;

import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.UserData;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The choices that the window remembers, in the workspace's catalog. */
public final class Preferences {
    /** A choice, and what it is until the user makes it. */
    public enum Key {
        THEME("light"),
        LANGUAGE(Locale.getDefault().getLanguage().equals(Messages.CHINESE) ? Messages.CHINESE : Messages.ENGLISH),
        WIDTH("0"),
        HEIGHT("0"),
        MAXIMIZED("false"),
        VIEW("OVERVIEW"),
        PANEL("true"),
        ALIGN_CLOCKS("true"),
        RECENT(""),
        EARLIER(""),
        OP_RESULTS(""),
        FOLDER("");

        private final String fallback;

        Key(String fallback) {
            this.fallback = fallback;
        }
    }

    private final UserData store;
    private final Map<String, String> values;
    private final Map<String, String> changed = new ConcurrentHashMap<>();

    private Runnable onChange = () -> {};

    /** Reads the catalog. */
    public Preferences(UserData store) {
        this.store = store;
        this.values = new ConcurrentHashMap<>(store.settings());
    }

    public String get(Key key) {
        return values.getOrDefault(key.name(), key.fallback);
    }

    public int number(Key key) {
        return get(key).matches("\\d{1,5}") ? Integer.parseInt(get(key)) : 0;
    }

    public void put(Key key, Object value) {
        if (!get(key).equals(value.toString())) {
            override(key, value.toString());
            changed.put(key.name(), value.toString());
            onChange.run();
        }
    }

    /** For this window only. Null changes nothing. */
    public void override(Key key, @Nullable String value) {
        if (value != null) {
            values.put(key.name(), value);
        }
    }

    /** From now on each change is saved at once, so that a window that is killed loses none. */
    public void saveThrough(Sequence saving) {
        onChange = () -> saving.run(this::save);
    }

    /** Writes the catalog. */
    private void save() {
        try {
            if (!changed.isEmpty()) {
                store.putSettings(changed);
            }
        } catch (RidgelineException readOnly) {
            // A workspace that can only be read is still worth looking at.
        }
    }
}
