package dev.ridgeline.ui.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.store.UserData;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.support.Sequence;
import dev.ridgeline.ui.tracks.Arrangement;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;

/** The arrangement of the tracks, which is saved as it changes, and those that the user has named. */
final class Layouts {
    /** The document that holds the arrangement in use. */
    private static final String CURRENT = "";

    private final UserData store;
    private final String run;
    private final Sequence saving;
    private final ObjectProperty<Arrangement> current = new SimpleObjectProperty<>(Arrangement.DEFAULT);
    private final ObservableMap<String, Arrangement> named = FXCollections.observableMap(new TreeMap<>());
    private boolean canSave = true;

    Layouts(RunSession session) {
        store = session.userData();
        run = session.run().name();
        saving = session.background().sequence();
        saving.run(this::read, found -> {
            current.set(requireNonNullElse(found.remove(CURRENT), current.get()));
            named.putAll(found);
        });
    }

    ObservableValue<Arrangement> current() {
        return current;
    }

    ObservableMap<String, Arrangement> named() {
        return named;
    }

    void change(UnaryOperator<Arrangement> change) {
        Arrangement changed = change.apply(current.get());
        if (!changed.equals(current.get())) {
            current.set(changed);
            saving.run(() -> keep(changed));
        }
    }

    void saveAs(String name) {
        Arrangement saved = current.get();
        saving.run(
                () -> {
                    store.putDocument(run, UserData.Kind.LANE_LAYOUT, name, JsonFiles.toText(saved));
                    return saved;
                },
                stored -> named.put(name, stored));
    }

    void delete(String name) {
        saving.run(
                () -> {
                    store.removeDocument(run, UserData.Kind.LANE_LAYOUT, name);
                    return name;
                },
                named::remove);
    }

    /** A workspace that cannot be written says so once, and not at every click. */
    private void keep(Arrangement arrangement) {
        if (canSave) {
            canSave = false;
            store.putDocument(run, UserData.Kind.LANE_LAYOUT, CURRENT, JsonFiles.toText(arrangement));
            canSave = true;
        }
    }

    private Map<String, Arrangement> read() {
        Map<String, Arrangement> found = new HashMap<>();
        store.documents(run, UserData.Kind.LANE_LAYOUT)
                .forEach((name, json) ->
                        found.put(name, JsonFiles.fromText(json, Arrangement.class, "The lane layout of " + run)));
        return found;
    }
}
