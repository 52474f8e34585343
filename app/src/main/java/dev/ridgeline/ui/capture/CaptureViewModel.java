package dev.ridgeline.ui.capture;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.bridge.CaptureTables;
import dev.ridgeline.bridge.Landing;
import dev.ridgeline.capture.drivers.Control;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.session.CaptureSession;
import dev.ridgeline.capture.session.Outcome;
import dev.ridgeline.capture.session.Site;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Setting;
import dev.ridgeline.capture.settings.Way;
import dev.ridgeline.capture.ssh.Prompts;
import dev.ridgeline.export.TableFormat;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.UserData;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.ui.imports.Imports;
import dev.ridgeline.ui.support.Background;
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

    private record Ending(@Nullable Outcome outcome, String fault) {}

    public final WindowPrompts prompts;

    final StringProperty hosts = new SimpleStringProperty("");
    final StringProperty prefix = new SimpleStringProperty("");
    final StringProperty cann = new SimpleStringProperty("");
    final StringProperty sshConfig = new SimpleStringProperty("");
    final ObjectProperty<Way> way = new SimpleObjectProperty<>(Way.TRIGGER);
    final ObjectProperty<Request> request = new SimpleObjectProperty<>(new Request(Way.TRIGGER, Map.of()));
    final StringProperty preview = new SimpleStringProperty("");

    /** Why the last capture failed; empty if it did not. */
    final StringProperty fault = new SimpleStringProperty("");

    final Shelf<Site> targets;
    final Shelf<Shelf.Profile> profiles;
    final DeviceWatch devices;
    final CaptureLog log;

    private final Workspace workspace;
    private final Imports imports;
    private final Background background;
    private final Runnable showTimeline;
    private final Map<Setting, StringProperty> values = new EnumMap<>(Setting.class);
    private final ObjectProperty<State> state = new SimpleObjectProperty<>(State.IDLE);
    private volatile @Nullable Control control;

    public CaptureViewModel(Workspace workspace, Imports imports, Background background, Runnable showTimeline) {
        this.workspace = workspace;
        this.imports = imports;
        this.background = background;
        this.showTimeline = showTimeline;
        prompts = new WindowPrompts(background);
        targets = new Shelf<>(workspace, UserData.Profile.TARGET, Site.class, background.sequence());
        profiles = new Shelf<>(workspace, UserData.Profile.CAPTURE, Shelf.Profile.class, background.sequence());
        devices = new DeviceWatch(background, prompts);
        log = new CaptureLog(background);
        for (Setting setting : Setting.values()) {
            StringProperty value = new SimpleStringProperty(setting == Setting.PRESET ? "fusion" : "");
            value.addListener((observed, before, now) -> update());
            values.put(setting, value);
        }
        way.addListener((observed, before, now) -> update());
        Stream.of(hosts, prefix, cann, sshConfig)
                .forEach(part -> part.addListener((observed, before, now) -> {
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
        Optional.ofNullable(control).ifPresent(Control::cancel);
        devices.close();
    }

    StringProperty valueOf(Setting setting) {
        return requireNonNull(values.get(setting));
    }

    Site site() {
        return new Site(
                Arrays.stream(hosts.get().split("[,\\s]+"))
                        .filter(host -> !host.isEmpty())
                        .toList(),
                prefix.get().strip(),
                cann.get().strip(),
                sshConfig.get().strip());
    }

    void use(Site site) {
        hosts.set(String.join(", ", site.hosts()));
        prefix.set(site.prefix());
        cann.set(site.cann());
        sshConfig.set(site.sshConfig());
        devices.connect(site);
    }

    void use(Shelf.Profile profile) {
        Request saved = profile.request();
        way.set(saved.way());
        saved.way()
                .settings()
                .forEach(setting -> valueOf(setting).set(saved.given().getOrDefault(setting, "")));
    }

    /** Asks the target, and shows exactly what would be run there. */
    void rehearse() {
        CaptureSession session = begin();
        background.run(session::dryRun, preview::set, () -> state.set(State.IDLE));
    }

    void start() {
        CaptureSession session = begin();
        background.run(
                () -> {
                    try {
                        return new Ending(session.run(Landing.downloadsOf(workspace.root()), null), "");
                    } catch (CaptureException failure) {
                        return new Ending(null, String.valueOf(failure.getMessage()));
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
        Control next = new Control(log);
        CaptureSession session = new CaptureSession(site(), request.get(), prompts, next);
        control = next;
        log.clear();
        fault.set("");
        state.set(State.RUNNING);
        return session;
    }

    private void end(Ending ending) {
        Outcome outcome = ending.outcome;
        if (outcome == null) {
            log.tell(ending.fault);
            fault.set(ending.fault);
        } else if (!outcome.printed().isEmpty()) {
            preview.set(outcome.printed());
        } else if (outcome.here().isEmpty()) {
            TableFormat.TABLE.text(CaptureTables.onTarget(outcome)).lines().forEach(log::tell);
        } else {
            showTimeline.run();
            imports.start(
                    outcome.here(),
                    Landing.optionsFor(outcome),
                    report -> background.run(() -> Landing.missing(outcome.wanted(), report, workspace), missing -> {
                        missing.forEach(warning -> log.warn(warning.code(), warning.message()));
                        if (!missing.isEmpty() || outcome.someRaw()) {
                            // The timeline has taken this panel's place by now.
                            imports.fail(
                                    outcome.here().get(0),
                                    Stream.concat(
                                                    log.warnings.stream(),
                                                    missing.stream().map(Warning::message))
                                            .distinct()
                                            .collect(Collectors.joining("\n")));
                        }
                    }));
        }
    }

    private void update() {
        request.set(new Request(
                way.get(),
                values.entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                entry -> entry.getValue().get().strip()))));
        try {
            preview.set(
                    request.get().faults().isEmpty()
                            ? new CaptureSession(site(), request.get(), Prompts.NOBODY, new Control(log)).preview()
                            : "");
        } catch (CaptureException | InvalidPathException unusable) {
            preview.set("# " + unusable.getMessage());
        }
    }
}
