package dev.ridgeline.ui.markers;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.UserData;
import dev.ridgeline.ui.async.SerialExecutor;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.TimelinePosition;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** A run's markers. What is shown is always what the catalog holds. */
public final class MarkersViewModel {
    private final RunSession session;
    private final SerialExecutor saving;
    public final ObservableList<UserData.Marker> markers = FXCollections.observableArrayList();
    public final StringProperty notes = new SimpleStringProperty("");
    private String savedNotes = "";
    private int added;

    public MarkersViewModel(RunSession session) {
        this.session = session;
        this.saving = session.background.serialExecutor();
        change(store -> {});
        saving.run(() -> session.userData.notes(session.run.name()), text -> {
            savedNotes = text;
            notes.set(text + notes.get());
        });
        session.onClose(() -> saveNotes(() -> {}));
    }

    /** It is anchored to the selected capture, or else to the first. */
    public void add(long positionNs) {
        StoredRun.Member anchor = session.focus()
                .getValue()
                .map(focus -> session.member(focus.capture()))
                .orElse(session.run.members().get(0));
        added = Math.max(added, markers.size()) + 1;
        String name = WindowText.get("markers.defaultName", added);
        change(store -> store.addMarker(session.run, anchor, name, positionNs));
    }

    public void rename(UserData.Marker marker, String name) {
        change(store -> store.renameMarker(marker.id(), name));
    }

    public void remove(UserData.Marker marker) {
        change(store -> store.removeMarker(marker.id()));
    }

    /** Saves them if they have changed, and goes on once all earlier changes are saved too. */
    public void saveNotes(Runnable then) {
        String text = notes.get();
        boolean hasChanged = !text.equals(savedNotes);
        savedNotes = text;
        saving.run(
                () -> {
                    if (hasChanged) {
                        session.userData.putNotes(session.run.name(), text);
                    }
                    return hasChanged;
                },
                saved -> then.run());
    }

    void reveal(UserData.Marker marker) {
        session.reveal(
                new TimelinePosition("", 0, new TimeSpan(marker.positionNs(), marker.positionNs())),
                RunSession.Move.SCROLL);
    }

    private void change(Consumer<UserData> change) {
        saving.run(
                () -> {
                    change.accept(session.userData);
                    return session.userData.markers(session.run);
                },
                markers::setAll);
    }
}
