package dev.ridgeline.ui.capture;

import dev.ridgeline.capture.devices.DeviceScanner;
import dev.ridgeline.capture.devices.Inventory;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Machine;
import dev.ridgeline.capture.machine.Threads;
import dev.ridgeline.capture.session.Site;
import dev.ridgeline.capture.ssh.Prompts;
import dev.ridgeline.ui.support.Background;
import dev.ridgeline.ui.support.Channel;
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
final class DeviceWatch {
    /** @param fault why a host could not be asked; empty if all could */
    record Reading(List<Inventory> hosts, String fault) {}

    /** One site's connections. Only one thread scans at a time. */
    private static final class Link {
        private final Site site;
        private final List<Machine> machines = new CopyOnWriteArrayList<>();
        private final Map<Machine, DeviceScanner> scanners = new HashMap<>();

        Link(Site site) {
            this.site = site;
        }

        Reading read(Prompts prompts) {
            try {
                machines.addAll(machines.isEmpty() ? site.machines(prompts) : List.of());
                return new Reading(
                        machines.stream()
                                .map(machine -> scanners.computeIfAbsent(
                                                machine, unseen -> new DeviceScanner(machine, site.cann()))
                                        .scan())
                                .toList(),
                        "");
            } catch (CaptureException unreachable) {
                return new Reading(List.of(), String.valueOf(unreachable.getMessage()));
            }
        }

        void close() {
            machines.forEach(machine -> machine.target().close());
        }
    }

    final ObjectProperty<Optional<Reading>> reading = new SimpleObjectProperty<>(Optional.empty());
    final BooleanProperty connected = new SimpleBooleanProperty();

    private final Channel scanning;
    private final Prompts prompts;
    private volatile @Nullable Link link;
    private boolean busy;

    DeviceWatch(Background background, Prompts prompts) {
        this.scanning = background.channel();
        this.prompts = prompts;
    }

    void connect(Site site) {
        disconnect();
        Link opened = new Link(site);
        link = opened;
        connected.set(true);
        scan(opened);
    }

    /** A site that failed, or has no devices, is not asked again and again. The timer may still call after closing. */
    void refresh() {
        Link open = link;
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
        Link closing = link;
        link = null;
        if (closing != null) {
            Threads.run(closing::close);
        }
    }

    private void scan(Link asked) {
        busy = true;
        scanning.stream(() -> asked.read(prompts), found -> {
            busy = false;
            if (asked.equals(link)) {
                reading.set(Optional.of(found));
            } else {
                Threads.run(asked::close);
            }
        });
    }
}
