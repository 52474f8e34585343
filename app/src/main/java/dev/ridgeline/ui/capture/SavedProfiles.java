package dev.ridgeline.ui.capture;

import dev.ridgeline.capture.settings.CaptureMethod;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.store.UserData;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.async.SerialExecutor;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The saved targets, or the saved capture profiles. */
final class SavedProfiles<T> {
    /** A request by the names of its parts, so that a setting of a later release does not make it unreadable. */
    record Profile(String way, Map<String, String> settings) {
        static Profile of(CaptureRequest request) {
            return new Profile(
                    request.method().name(),
                    request.given().entrySet().stream()
                            .collect(Collectors.toMap(entry -> entry.getKey().name(), Map.Entry::getValue)));
        }

        CaptureRequest request() {
            return new CaptureRequest(
                    Arrays.stream(CaptureMethod.values())
                            .filter(known -> known.name().equals(way))
                            .findFirst()
                            .orElse(CaptureMethod.RUN),
                    Arrays.stream(CaptureSetting.values())
                            .collect(Collectors.toMap(
                                    setting -> setting, setting -> settings.getOrDefault(setting.name(), ""))));
        }
    }

    final ObservableList<String> names = FXCollections.observableArrayList();

    private final Workspace workspace;
    private final UserData.Profile kind;
    private final Class<T> type;
    private final SerialExecutor saving;
    private Map<String, String> documents = Map.of();

    SavedProfiles(Workspace workspace, UserData.Profile kind, Class<T> type, SerialExecutor saving) {
        this.workspace = workspace;
        this.kind = kind;
        this.type = type;
        this.saving = saving;
    }

    void load() {
        change(() -> {}, () -> {});
    }

    Optional<T> find(String name) {
        return Optional.ofNullable(documents.get(name))
                .map(json -> JsonFiles.fromText(json, type, Message.verbatim(name)));
    }

    void save(String name, T value, Runnable done) {
        change(() -> workspace.userData().putProfile(kind, name, JsonFiles.toText(value)), done);
    }

    void remove(String name) {
        change(() -> workspace.userData().removeProfile(kind, name), () -> {});
    }

    private void change(Runnable work, Runnable done) {
        saving.run(
                () -> {
                    work.run();
                    return workspace.userData().profiles(kind);
                },
                found -> {
                    documents = found;
                    names.setAll(found.keySet());
                    done.run();
                });
    }
}
