package dev.ridgeline.ui.live;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.KernelTotals;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.bridge.KernelLinks;
import dev.ridgeline.bridge.LiveRuns;
import dev.ridgeline.capture.debug.DebugServer;
import dev.ridgeline.capture.debug.DebugSession;
import dev.ridgeline.capture.debug.Hit;
import dev.ridgeline.capture.debug.Job;
import dev.ridgeline.capture.debug.Recording;
import dev.ridgeline.capture.debug.SessionListener;
import dev.ridgeline.capture.debug.Status;
import dev.ridgeline.capture.debug.graph.Node;
import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.ui.support.Background;
import dev.ridgeline.ui.support.Channel;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Sequence;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The link to a live job. Nothing of gRPC is loaded until the user asks to listen. */
public final class LiveViewModel implements AutoCloseable {
    /** A tensor to look at. */
    record Target(Node node, int slot, boolean previous) {}

    /** @param steps how many the job had finished */
    record Viewed(Target target, int steps, Tensor tensor) {}

    private static final int KEPT_HITS = 5_000;
    private static final int KEPT_WARNINGS = 3;

    final ObjectProperty<Optional<DebugServer>> server = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Status> status = new SimpleObjectProperty<>(Status.IDLE);
    final ObjectProperty<Optional<SessionListener.Ending>> ending = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<Recording>> recording = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<List<Hit>> hits = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<List<String>> warnings = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<KernelLinks> links = new SimpleObjectProperty<>(KernelLinks.NONE);
    final ObjectProperty<Optional<Target>> target = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<Viewed>> viewed = new SimpleObjectProperty<>(Optional.empty());

    /** A run's name; empty for none. */
    final StringProperty profile = new SimpleStringProperty("");

    private final Workspace workspace;
    private final Background background;
    private final BiConsumer<String, Boolean> saved;
    private final Consumer<KernelTotals.Total> reveal;
    private final Sequence commands;
    private volatile boolean closed;
    private boolean viewIsStale;

    /**
     * @param saved hears of a run, and whether the user wants to see it
     * @param reveal shows the longest of those kernels
     */
    public LiveViewModel(
            Workspace workspace,
            Background background,
            BiConsumer<String, Boolean> saved,
            Consumer<KernelTotals.Total> reveal) {
        this.workspace = workspace;
        this.background = background;
        this.saved = saved;
        this.reveal = reveal;
        this.commands = background.sequence();
        Channel linking = background.channel();
        profile.addListener((observed, before, name) -> linking.ask(
                progress -> name.isEmpty()
                        ? KernelLinks.NONE
                        : KernelLinks.of(RunAnalysis.of(workspace.run(name)).watchedBy(progress)),
                links::set));
        target.addListener((observed, before, now) -> {
            viewIsStale = true;
            fetchIfStale();
        });
    }

    /** Whether closing would end a job. */
    public boolean hasJob() {
        return status.get().job() != null
                || server.get().filter(DebugServer::hasGuests).isPresent();
    }

    void listen(int port) {
        commands.run(
                () -> DebugServer.listen(port, LiveRuns.recordsOf(workspace.root()), new Updates()),
                started -> server.set(Optional.of(started)));
    }

    void stopListening() {
        server.get().ifPresent(running -> commands.run(running::close));
        server.set(Optional.empty());
    }

    void tell(Consumer<DebugSession> command) {
        server.get().ifPresent(running -> commands.run(() -> command.accept(running.session())));
    }

    void showRecord() {
        recording.get().ifPresent(record -> save(record, true));
    }

    void revealKernel(String node) {
        KernelTotals.Total kernel = links.get()
                .find(node)
                .orElseThrow(() -> new CaptureException(
                        Messages.get(profile.get().isEmpty() ? "live.needsProfile" : "live.noKernel")))
                .kernel();
        reveal.accept(kernel);
    }

    /** Saves the record of a job that is still there. It is not for the JavaFX thread. */
    @Override
    public void close() {
        closed = true;
        server.get().ifPresent(running -> {
            boolean abandons = running.session().status().job() != null;
            running.close();
            recording.get().filter(record -> abandons).ifPresent(record -> LiveRuns.save(workspace, record));
        });
    }

    private void save(Recording record, boolean show) {
        background.run(() -> LiveRuns.save(workspace, record), run -> saved.accept(run, show));
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void fetchIfStale() {
        if (viewIsStale && status.get().state() == Status.State.WAITING) {
            viewIsStale = false;
            int steps = status.get().steps();
            target.get()
                    .ifPresent(wanted -> tell(session -> session.view(wanted.node, wanted.slot, wanted.previous)
                            .thenAcceptAsync(
                                    tensor -> viewed.set(Optional.of(new Viewed(wanted, steps, tensor))),
                                    background::post)));
        }
    }

    /** Hands what the session says to the JavaFX thread. */
    private final class Updates implements SessionListener {
        private final AtomicReference<@Nullable Status> unshown = new AtomicReference<>();

        @Override
        public void began(Job job) {
            post(() -> {
                hits.set(List.of());
                warnings.set(List.of());
                ending.set(Optional.empty());
                recording.set(Optional.empty());
                target.set(Optional.empty());
                viewed.set(Optional.empty());
            });
        }

        @Override
        public void recording(Recording begun) {
            post(() -> recording.set(Optional.of(begun)));
        }

        /** Steps can come faster than frames. */
        @Override
        public void changed(Status now) {
            if (unshown.getAndSet(now) == null) {
                post(() -> {
                    Status latest = requireNonNull(unshown.getAndSet(null));
                    viewIsStale |= latest.steps() != status.get().steps()
                            || !latest.node().equals(status.get().node());
                    status.set(latest);
                    fetchIfStale();
                });
            }
        }

        @Override
        public void hit(List<Hit> found) {
            post(() -> hits.set(Stream.concat(found.stream(), hits.get().stream())
                    .limit(KEPT_HITS)
                    .toList()));
        }

        @Override
        public void warn(String code, String message) {
            post(() -> warnings.set(Stream.concat(Stream.of(message), warnings.get().stream())
                    .distinct()
                    .limit(KEPT_WARNINGS)
                    .toList()));
        }

        @Override
        public void ended(Ending how, long timeNs) {
            post(() -> {
                ending.set(Optional.of(how));
                recording.get().ifPresent(record -> save(record, false));
            });
        }

        private void post(Runnable update) {
            if (!closed) {
                background.post(update);
            }
        }
    }
}
