package dev.ridgeline.ui.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.capture.debug.DebugSession;
import dev.ridgeline.capture.debug.DebugStatus;
import dev.ridgeline.capture.doubles.FakeCann;
import dev.ridgeline.capture.doubles.SimulatedJob;
import dev.ridgeline.testing.ViewModelCase;
import dev.ridgeline.ui.async.BackgroundExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LiveViewModelTest extends ViewModelCase {
    @Test
    void aJobThatRunsToItsEndIsSavedAsARun() {
        Queue<Runnable> updates = new ConcurrentLinkedQueue<>();
        List<String> saved = new ArrayList<>();
        try (LiveViewModel model = new LiveViewModel(
                workspace,
                new BackgroundExecutor(Runnable::run, updates::add),
                (run, show) -> saved.add(run),
                total -> {})) {
            model.listen(0);
            await(updates, "it listens", () -> model.server.get().isPresent());
            try (SimulatedJob job =
                    new SimulatedJob(model.server.get().orElseThrow().port())) {
                job.start();
                await(updates, "the job waits", () -> model.status.get().state() == DebugStatus.State.WAITING);
                assertThat(model.hasJob()).isTrue();
                model.send(session -> session.run(2));
                await(
                        updates,
                        "two steps have run",
                        () -> job.finishedSteps == 2 && model.status.get().state() == DebugStatus.State.WAITING);
                model.send(DebugSession::terminate);
                await(updates, "the record is saved", () -> !saved.isEmpty());
            }
            assertThat(model.hasJob()).isFalse();
            assertThat(workspace.findRun(saved.get(0))).isPresent();
        }
    }

    private static void await(Queue<Runnable> updates, String what, BooleanSupplier happened) {
        FakeCann.await(what, () -> {
            Stream.generate(updates::poll).takeWhile(Objects::nonNull).forEach(Runnable::run);
            return happened.getAsBoolean();
        });
    }
}
