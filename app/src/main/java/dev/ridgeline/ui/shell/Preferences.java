package dev.ridgeline.ui.shell;

import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.UserData;
import dev.ridgeline.text.Language;
import dev.ridgeline.ui.async.SerialExecutor;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The choices that the window remembers, in the workspace's catalog. */
public final class Preferences {
    /** A choice, and its default. The name is stored. */
    public enum Key {
        THEME("light"),
        LANGUAGE(Language.of(Locale.getDefault().getLanguage()).code()),
        WIDTH("0"),
        HEIGHT("0"),
        MAXIMIZED("false"),
        VIEW("OVERVIEW"),

        /** Whether the bottom panel stays open with nothing selected. */
        PANEL("false"),
        ALIGN_CLOCKS("true"),
        RECENT(""),
        EARLIER(""),
        OP_RESULTS(""),
        OP_RESULTS_ENCODING(""),
        FOLDER(""),
        COLUMNS(""),
        SIDEBAR("true"),
        PLACE(""),
        /** A source to import at the start. */
        IMPORT("");

        private final String fallback;

        Key(String fallback) {
            this.fallback = fallback;
        }
    }

    private final UserData store;
    private final Map<String, String> values;
    private final Map<String, String> changed = new ConcurrentHashMap<>();

    private final Set<Key> overridden = ConcurrentHashMap.newKeySet();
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
            values.put(key.name(), value.toString());
            overridden.remove(key);
            changed.put(key.name(), value.toString());
            onChange.run();
        }
    }

    /** For this window only. Null changes nothing. */
    public void override(Key key, @Nullable String value) {
        if (value != null) {
            values.put(key.name(), value);
            overridden.add(key);
        }
    }

    /** Whether it was asked for when the window was opened, and not only remembered. */
    boolean isOverridden(Key key) {
        return overridden.contains(key);
    }

    /** From now on each change is saved at once, so that a window that is killed loses none. */
    public void saveThrough(SerialExecutor saving) {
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
