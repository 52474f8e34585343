package dev.ridgeline.ui.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.store.UserData;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.async.SerialExecutor;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.tracks.LaneArrangement;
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
final class SavedLaneLayouts {
    /** The document that holds the arrangement in use. */
    private static final String CURRENT = "";

    private final UserData store;
    private final String run;
    private final SerialExecutor saving;
    private final ObjectProperty<LaneArrangement> current = new SimpleObjectProperty<>(LaneArrangement.DEFAULT);
    final ObservableMap<String, LaneArrangement> named = FXCollections.observableMap(new TreeMap<>());
    private boolean canSave = true;

    SavedLaneLayouts(RunSession session) {
        store = session.userData;
        run = session.run.name();
        saving = session.background.serialExecutor();
        saving.run(this::read, found -> {
            current.set(requireNonNullElse(found.remove(CURRENT), current.get()));
            named.putAll(found);
        });
    }

    ObservableValue<LaneArrangement> current() {
        return current;
    }

    void change(UnaryOperator<LaneArrangement> change) {
        LaneArrangement changed = change.apply(current.get());
        if (!changed.equals(current.get())) {
            current.set(changed);
            saving.run(() -> keep(changed));
        }
    }

    void saveAs(String name) {
        LaneArrangement saved = current.get();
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
    private void keep(LaneArrangement arrangement) {
        if (canSave) {
            canSave = false;
            store.putDocument(run, UserData.Kind.LANE_LAYOUT, CURRENT, JsonFiles.toText(arrangement));
            canSave = true;
        }
    }

    private Map<String, LaneArrangement> read() {
        Map<String, LaneArrangement> found = new HashMap<>();
        store.documents(run, UserData.Kind.LANE_LAYOUT)
                .forEach((name, json) -> found.put(
                        name, JsonFiles.fromText(json, LaneArrangement.class, Message.of("ui.layout.ofRun", run))));
        return found;
    }
}
