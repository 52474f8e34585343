package dev.ridgeline.ui.live;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.bridge.LiveRuns;
import dev.ridgeline.bridge.NodeKernelMatcher;
import dev.ridgeline.capture.debug.DebugRecording;
import dev.ridgeline.capture.debug.DebugServer;
import dev.ridgeline.capture.debug.DebugSession;
import dev.ridgeline.capture.debug.DebugStatus;
import dev.ridgeline.capture.debug.DebuggedJob;
import dev.ridgeline.capture.debug.SessionListener;
import dev.ridgeline.capture.debug.WatchpointHit;
import dev.ridgeline.capture.debug.graph.GraphNode;
import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.async.SerialExecutor;
import dev.ridgeline.ui.format.WindowText;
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
    record TensorRef(GraphNode node, int slot, boolean previous) {}

    /** @param steps how many the job had finished */
    record Viewed(TensorRef target, int steps, Tensor tensor) {}

    private static final int KEPT_HITS = 5_000;
    private static final int KEPT_WARNINGS = 3;

    final ObjectProperty<Optional<DebugServer>> server = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<DebugStatus> status = new SimpleObjectProperty<>(DebugStatus.IDLE);
    final ObjectProperty<Optional<SessionListener.Ending>> ending = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<DebugRecording>> recording = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<List<WatchpointHit>> hits = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<List<String>> warnings = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<NodeKernelMatcher> links = new SimpleObjectProperty<>(NodeKernelMatcher.NONE);
    final ObjectProperty<Optional<TensorRef>> target = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<Viewed>> viewed = new SimpleObjectProperty<>(Optional.empty());

    /** A run's name; empty for none. */
    final StringProperty profile = new SimpleStringProperty("");

    private final Workspace workspace;
    private final BackgroundExecutor background;
    private final BiConsumer<String, Boolean> saved;
    private final Consumer<KernelTotal> reveal;
    private final SerialExecutor commands;
    private volatile boolean closed;
    private boolean viewIsStale;

    /**
     * @param saved hears of a run, and whether the user wants to see it
     * @param reveal shows the longest of those kernels
     */
    public LiveViewModel(
            Workspace workspace,
            BackgroundExecutor background,
            BiConsumer<String, Boolean> saved,
            Consumer<KernelTotal> reveal) {
        this.workspace = workspace;
        this.background = background;
        this.saved = saved;
        this.reveal = reveal;
        this.commands = background.serialExecutor();
        LatestQueryRunner linking = background.latestQueryRunner();
        profile.subscribe((before, name) -> linking.submit(
                progress -> name.isEmpty()
                        ? NodeKernelMatcher.NONE
                        : NodeKernelMatcher.of(
                                RunAnalysis.of(workspace.run(name)).watchedBy(progress)),
                links::set));
        target.subscribe((before, now) -> {
            viewIsStale = true;
            fetchIfStale();
        });
    }

    /** Whether closing would end a job. */
    public boolean hasJob() {
        return status.get().job() != null
                || server.get().filter(DebugServer::hasSecondJobs).isPresent();
    }

    void listen(int port) {
        commands.run(
                () -> DebugServer.listen(port, LiveRuns.recordsOf(workspace.root), new Updates()),
                started -> server.set(Optional.of(started)));
    }

    void stopListening() {
        server.get().ifPresent(running -> commands.run(running::close));
        server.set(Optional.empty());
    }

    void send(Consumer<DebugSession> command) {
        server.get().ifPresent(running -> commands.run(() -> command.accept(running.session)));
    }

    void showRecord() {
        recording.get().ifPresent(record -> save(record, true));
    }

    void revealKernel(String node) {
        KernelTotal kernel = links.get()
                .find(node)
                .orElseThrow(() ->
                        new CaptureException(profile.get().isEmpty() ? "ui.live.needsProfile" : "ui.live.noKernel"))
                .kernel();
        reveal.accept(kernel);
    }

    /** Saves the record of a job that is still there. It is not for the JavaFX thread. */
    @Override
    public void close() {
        closed = true;
        server.get().ifPresent(running -> {
            boolean abandons = running.session.status().job() != null;
            running.close();
            recording.get().filter(record -> abandons).ifPresent(record -> LiveRuns.save(workspace, record));
        });
    }

    private void save(DebugRecording record, boolean show) {
        background.run(() -> LiveRuns.save(workspace, record), run -> saved.accept(run, show));
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void fetchIfStale() {
        if (viewIsStale && status.get().state() == DebugStatus.State.WAITING) {
            viewIsStale = false;
            int steps = status.get().steps();
            target.get()
                    .ifPresent(wanted -> send(session -> session.view(wanted.node, wanted.slot, wanted.previous)
                            .thenAcceptAsync(
                                    tensor -> viewed.set(Optional.of(new Viewed(wanted, steps, tensor))),
                                    background::post)));
        }
    }

    /** Hands what the session says to the JavaFX thread. */
    private final class Updates implements SessionListener {
        private final AtomicReference<@Nullable DebugStatus> unshown = new AtomicReference<>();

        @Override
        public void began(DebuggedJob job) {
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
        public void recording(DebugRecording begun) {
            post(() -> recording.set(Optional.of(begun)));
        }

        /** Steps can come faster than frames. */
        @Override
        public void changed(DebugStatus now) {
            if (unshown.getAndSet(now) == null) {
                post(() -> {
                    DebugStatus latest = requireNonNull(unshown.getAndSet(null));
                    viewIsStale |= latest.steps() != status.get().steps()
                            || !latest.node().equals(status.get().node());
                    status.set(latest);
                    fetchIfStale();
                });
            }
        }

        @Override
        public void hit(List<WatchpointHit> found) {
            post(() -> hits.set(Stream.concat(found.stream(), hits.get().stream())
                    .limit(KEPT_HITS)
                    .toList()));
        }

        @Override
        public void warn(WarningCode code, Message message) {
            post(() -> warnings.set(Stream.concat(Stream.of(WindowText.of(message)), warnings.get().stream())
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
