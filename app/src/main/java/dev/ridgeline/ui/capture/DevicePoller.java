package dev.ridgeline.ui.capture;

import dev.ridgeline.capture.devices.DeviceInventory;
import dev.ridgeline.capture.devices.DeviceScanner;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.DaemonThreads;
import dev.ridgeline.capture.machine.TargetShell;
import dev.ridgeline.capture.session.CaptureHosts;
import dev.ridgeline.capture.ssh.LoginPrompts;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.format.WindowText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Keeps the devices of a site up to date, over connections that stay open. */
final class DevicePoller {
    /** @param fault why a host could not be asked; empty if all could */
    record Reading(List<DeviceInventory> hosts, String fault) {}

    /** One site's connections. Only one thread scans at a time. */
    private static final class HostConnections {
        private final CaptureHosts captureHosts;
        private final List<TargetShell> machines = new CopyOnWriteArrayList<>();
        private final Map<TargetShell, DeviceScanner> scanners = new HashMap<>();

        HostConnections(CaptureHosts captureHosts) {
            this.captureHosts = captureHosts;
        }

        Reading read(LoginPrompts prompts) {
            try {
                machines.addAll(machines.isEmpty() ? captureHosts.machines(prompts) : List.of());
                return new Reading(
                        machines.stream()
                                .map(machine -> scanners.computeIfAbsent(
                                                machine, unseen -> new DeviceScanner(machine, captureHosts.cann()))
                                        .scan())
                                .toList(),
                        "");
            } catch (CaptureException unreachable) {
                return new Reading(List.of(), WindowText.reason(unreachable));
            }
        }

        void close() {
            machines.forEach(machine -> machine.target.close());
        }
    }

    final ObjectProperty<Optional<Reading>> reading = new SimpleObjectProperty<>(Optional.empty());
    final BooleanProperty connected = new SimpleBooleanProperty();

    private final LatestQueryRunner scanning;
    private final LoginPrompts prompts;
    private volatile @Nullable HostConnections connections;
    private boolean busy;

    DevicePoller(BackgroundExecutor background, LoginPrompts prompts) {
        this.scanning = background.latestQueryRunner();
        this.prompts = prompts;
    }

    void connect(CaptureHosts captureHosts) {
        disconnect();
        HostConnections opened = new HostConnections(captureHosts);
        connections = opened;
        connected.set(true);
        scan(opened);
    }

    /** A site that failed, or has no devices, is not asked again and again. The timer may still call after closing. */
    void refresh() {
        HostConnections open = connections;
        if (open != null
                && !busy
                && reading.get()
                        .filter(last -> last.hosts.stream()
                                .anyMatch(host -> !host.devices().isEmpty()))
                        .isPresent()) {
            scan(open);
        }
    }

    void disconnect() {
        close();
        connected.set(false);
        reading.set(Optional.empty());
    }

    /** Any thread may call it. */
    void close() {
        HostConnections closing = connections;
        connections = null;
        if (closing != null) {
            DaemonThreads.run(closing::close);
        }
    }

    private void scan(HostConnections asked) {
        busy = true;
        scanning.submitWithoutCancelling(() -> asked.read(prompts), found -> {
            busy = false;
            if (asked.equals(connections)) {
                reading.set(Optional.of(found));
            } else {
                DaemonThreads.run(asked::close);
            }
        });
    }
}
