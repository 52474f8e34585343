package dev.ridgeline.ui.capture;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.bridge.CaptureImporter;
import dev.ridgeline.bridge.DeviceAndCaptureTables;
import dev.ridgeline.capture.drivers.CaptureControl;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.session.CaptureHosts;
import dev.ridgeline.capture.session.CaptureResult;
import dev.ridgeline.capture.session.CaptureSession;
import dev.ridgeline.capture.settings.CaptureMethod;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.capture.ssh.LoginPrompts;
import dev.ridgeline.export.table.TableFormat;
import dev.ridgeline.model.Note;
import dev.ridgeline.store.UserData;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.imports.ImportQueue;
import java.nio.file.InvalidPathException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The form of a capture, and the capture that runs. It outlives any view of it. */
public final class CaptureViewModel {
    /** A capture can be stopped once, and after that only cancelled. */
    public enum State {
        IDLE,
        RUNNING,
        STOPPING
    }

    private record Ending(@Nullable CaptureResult result, String fault) {}

    public final WindowLoginPrompts prompts;

    final StringProperty hosts = new SimpleStringProperty("");
    final StringProperty prefix = new SimpleStringProperty("");
    final StringProperty cann = new SimpleStringProperty("");
    final StringProperty sshConfig = new SimpleStringProperty("");
    final ObjectProperty<CaptureMethod> method = new SimpleObjectProperty<>(CaptureMethod.TRIGGER);
    final ObjectProperty<CaptureRequest> request =
            new SimpleObjectProperty<>(new CaptureRequest(CaptureMethod.TRIGGER, Map.of()));
    final StringProperty preview = new SimpleStringProperty("");

    /** Why the last capture failed; empty if it did not. */
    final StringProperty fault = new SimpleStringProperty("");

    /** Why the target's fields cannot be used; empty if they can. */
    final StringProperty targetFault = new SimpleStringProperty("");

    /** The same for settings that do not go together. */
    final StringProperty settingsFault = new SimpleStringProperty("");

    final SavedProfiles<CaptureHosts> targets;
    final SavedProfiles<SavedProfiles.Profile> profiles;
    final DevicePoller devices;
    final CaptureLog log;

    private final Workspace workspace;
    private final ImportQueue imports;
    private final BackgroundExecutor background;
    private final Runnable showTimeline;
    private final Map<CaptureSetting, StringProperty> values = new EnumMap<>(CaptureSetting.class);
    private final ObjectProperty<State> state = new SimpleObjectProperty<>(State.IDLE);
    private volatile @Nullable CaptureControl control;

    public CaptureViewModel(
            Workspace workspace, ImportQueue imports, BackgroundExecutor background, Runnable showTimeline) {
        this.workspace = workspace;
        this.imports = imports;
        this.background = background;
        this.showTimeline = showTimeline;
        prompts = new WindowLoginPrompts(background);
        targets = new SavedProfiles<>(
                workspace, UserData.Profile.TARGET, CaptureHosts.class, background.serialExecutor());
        profiles = new SavedProfiles<>(
                workspace, UserData.Profile.CAPTURE, SavedProfiles.Profile.class, background.serialExecutor());
        devices = new DevicePoller(background, prompts);
        log = new CaptureLog(background);
        for (CaptureSetting setting : CaptureSetting.values()) {
            StringProperty value = new SimpleStringProperty(setting == CaptureSetting.PRESET ? "fusion" : "");
            value.subscribe((before, now) -> update());
            values.put(setting, value);
        }
        method.subscribe((before, now) -> update());
        Stream.of(hosts, prefix, cann, sshConfig)
                .forEach(part -> part.subscribe((before, now) -> {
                    devices.disconnect();
                    update();
                }));
        update();
    }

    public ObservableValue<State> state() {
        return state;
    }

    /** Any thread may call it. */
    public void close() {
        Optional.ofNullable(control).ifPresent(CaptureControl::cancel);
        devices.close();
    }

    StringProperty valueOf(CaptureSetting setting) {
        return requireNonNull(values.get(setting));
    }

    CaptureHosts site() {
        return new CaptureHosts(
                Arrays.stream(hosts.get().split("[,\\s]+"))
                        .filter(host -> !host.isEmpty())
                        .toList(),
                prefix.get().strip(),
                cann.get().strip(),
                sshConfig.get().strip());
    }

    void use(CaptureHosts captureHosts) {
        hosts.set(String.join(", ", captureHosts.hosts()));
        prefix.set(captureHosts.prefix());
        cann.set(captureHosts.cann());
        sshConfig.set(captureHosts.sshConfig());
        devices.connect(captureHosts);
    }

    void use(SavedProfiles.Profile profile) {
        CaptureRequest saved = profile.request();
        method.set(saved.method());
        saved.method()
                .settings()
                .forEach(setting -> valueOf(setting).set(saved.given().getOrDefault(setting, "")));
    }

    /** Asks the target, and shows exactly what would be run there. */
    void dryRun() {
        CaptureSession session = begin();
        background.run(() -> session.dryRun(WindowText.language()), preview::set, () -> state.set(State.IDLE));
    }

    void start() {
        CaptureSession session = begin();
        background.run(
                () -> {
                    try {
                        return new Ending(session.run(CaptureImporter.downloadsOf(workspace.root), null), "");
                    } catch (CaptureException failure) {
                        return new Ending(null, WindowText.reason(failure));
                    }
                },
                this::end,
                () -> state.set(State.IDLE));
    }

    void stop() {
        state.set(State.STOPPING);
        requireNonNull(control).stopOrCancel();
    }

    private CaptureSession begin() {
        CaptureControl next = new CaptureControl(log);
        CaptureSession session = new CaptureSession(site(), request.get(), prompts, next);
        control = next;
        log.clear();
        fault.set("");
        state.set(State.RUNNING);
        return session;
    }

    private void end(Ending ending) {
        CaptureResult result = ending.result;
        if (result == null) {
            log.log(Message.verbatim(ending.fault));
            fault.set(ending.fault);
        } else if (!result.printed().isEmpty()) {
            preview.set(result.printed());
        } else if (result.here().isEmpty()) {
            TableFormat.TABLE
                    .text(DeviceAndCaptureTables.onTarget(result), WindowText.language())
                    .lines()
                    .map(Message::verbatim)
                    .forEach(log::log);
        } else {
            showTimeline.run();
            imports.start(
                    result.here(),
                    CaptureImporter.optionsFor(result),
                    report -> background.run(
                            () -> CaptureImporter.missing(result.expected(), report, workspace), missing -> {
                                missing.forEach(warning -> log.warn(
                                        Note.from(warning).kind(),
                                        Note.from(warning).text()));
                                if (!missing.isEmpty() || result.someRaw()) {
                                    // The timeline has taken this panel's place by now.
                                    imports.fail(
                                            result.here().get(0),
                                            Stream.concat(
                                                            log.warnings.stream(),
                                                            missing.stream().map(WindowText::of))
                                                    .distinct()
                                                    .collect(Collectors.joining("\n")));
                                }
                            }));
        }
    }

    private void update() {
        request.set(new CaptureRequest(
                method.get(),
                values.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                entry -> entry.getValue().get().strip()))));
        preview.set("");
        settingsFault.set("");
        targetFault.set(faultOf(() -> site().machines(LoginPrompts.NOBODY)));
        CaptureRequest complete = request.get().withPlaceholders();
        if (targetFault.get().isEmpty() && complete.faults().isEmpty()) {
            settingsFault.set(faultOf(() -> {
                CaptureSession session =
                        new CaptureSession(site(), complete, LoginPrompts.NOBODY, new CaptureControl(log));
                preview.set(session.commandLine() + "\n\n" + session.preview(WindowText.language()));
            }));
        }
    }

    private static String faultOf(Runnable attempt) {
        try {
            attempt.run();
            return "";
        } catch (CaptureException | InvalidPathException unusable) {
            return WindowText.reason(unusable);
        }
    }
}
