package dev.ridgeline.ui.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.UserData;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Language;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.async.CancellableTask;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.imports.ImportQueue;
import dev.ridgeline.ui.shell.RunViewModels;
import dev.ridgeline.ui.tracks.RankTrack;
import dev.ridgeline.ui.tracks.RenderedFrame;
import dev.ridgeline.ui.tracks.TrackLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The view models without a window. Work runs at once, and answers when the test lets them. */
class TimelineViewModelTest {
    private static final int RANKS = 260;

    @TempDir
    static Path folder;

    private final Queue<Runnable> answers = new ArrayDeque<>();
    private final BackgroundExecutor background = new BackgroundExecutor(Runnable::run, answers::add);
    private Workspace workspace;
    private RunViewModels open;
    private TrackList tracks;

    @BeforeAll
    static void importManyRanks() throws IOException {
        Path job = Files.createDirectory(folder.resolve("job"));
        for (int rank = 0; rank < RANKS; rank++) {
            Files.writeString(job.resolve("rank" + rank + ".pt.trace.json"), """
                    {"distributedInfo": {"rank": %d}, "traceEvents": [
                    {"ph": "X", "name": "same", "pid": 1, "tid": 1, "ts": 1000, "dur": 500},
                    {"ph": "X", "name": "only %d.", "pid": 1, "tid": 2, "ts": 2000, "dur": 0.002}]}""".formatted(rank, rank));
        }
        new Commands(folder.resolve("workspace")).run("import", job);
    }

    @BeforeEach
    void openTheRun() {
        WindowText.use(Language.EN);
        workspace = new Workspace(folder.resolve("workspace"));
        workspace.userData().removeDocument("job", UserData.Kind.LANE_LAYOUT, "");
        open = new RunViewModels(workspace.run("job"), workspace.userData(), background).analysed();
        tracks = open.timeline.tracks;
        open.timeline.resize(1000, 260, 2);
        settle();
    }

    @AfterEach
    void closeTheWorkspace() {
        workspace.close();
    }

    @Test
    void onlyRanksInViewAreReadAndOldOnesAreForgotten() {
        assertThat(loaded())
                .containsExactlyElementsOf(
                        IntStream.range(0, 10).mapToObj(rank -> "rank " + rank).toList());

        while (tracks.scrollY.get() < tracks.scrollLimit.get()) {
            tracks.scroll(250);
            settle();
        }

        assertThat(loaded())
                .contains("rank " + (RANKS - 1))
                .doesNotContain("rank 0")
                .hasSizeLessThan(RANKS - 40);
    }

    @Test
    void aDenseScreenGetsMorePixelsAndTheSamePositions() {
        RenderedFrame frame = open.timeline.frame().getValue().orElseThrow();

        assertThat(List.of(
                        frame.raster.width,
                        frame.raster.height,
                        frame.request.view().width()))
                .containsExactly(2000, 520, 1000);
    }

    @Test
    void aMatchInAFarRankIsOpenedScrolledToAndMadeLargeEnoughToSee() {
        open.search.text.set("only 2");
        open.search.text.set("only 200.");
        open.search.step(1, 0);
        settle();

        assertThat(open.search.status().getValue()).isEqualTo("1 of 1");
        assertThat(open.timeline.frame().getValue().orElseThrow().labels())
                .map(RenderedFrame.Text::text)
                .anyMatch(text -> text.startsWith("only"));
        assertThat(tracks.visible())
                .map(TrackLayout.Placed::title)
                .containsSequence("rank 200", "Process 1", "Thread 1", "Thread 2");
    }

    @Test
    void matchesThatStartTogetherAreEachVisitedOnce() {
        open.search.text.set("same");
        Set<String> visited = new HashSet<>();
        for (int place = 1; place <= 12; place++) {
            open.search.step(1, -1);
            settle();
            assertThat(open.search.status().getValue()).isEqualTo(place + " of " + RANKS);
            visited.add(open.session.focus().getValue().orElseThrow().capture());
        }
        assertThat(visited).hasSize(12);
    }

    @Test
    void aRangeOnTheRulerCoversRanksThatWereNeverReadAndOnlyTheNewestAnswerIsShown() {
        open.timeline.selectRange(new TimeSpan(0, 10));
        open.timeline.selectRange(new TimeSpan(100_000, 900_000));
        List<String> shown = new ArrayList<>();
        open.totals.summary().addListener((observed, before, now) -> shown.add(now));
        settle();

        assertThat(shown)
                .singleElement()
                .asString()
                .contains(RANKS + " slices", "covered 400.000 µs", "summed 104.000 ms");
    }

    @Test
    void zoomStopsAtNanosecondsAndAtTheWholeRun() {
        VisibleTimeRange camera = open.timeline.camera;
        Viewport whole = camera.view();

        IntStream.range(0, 200).forEach(step -> camera.zoom(1.1, 300));
        assertThat(camera.view().durationNs()).isEqualTo(10);
        assertThat(AxisTicks.ofTime(1_000_000, 1_000_010, 10))
                .map(AxisTicks.Tick::label)
                .startsWith("1.000000 ms", "1.000001 ms");
        IntStream.range(0, 400).forEach(step -> camera.zoom(1 / 1.04, 900));
        assertThat(camera.view()).isEqualTo(whole);
    }

    @Test
    void aCancelledImportKeepsWhatWasFinishedAndLeavesNoEntry(@TempDir Path empty) {
        try (Ridgeline ridgeline = Ridgeline.open(empty)) {
            Object uiThread = new Object();
            BackgroundExecutor cancelling = new BackgroundExecutor(Runnable::run, answer -> {
                synchronized (uiThread) {
                    answer.run();
                }
            });
            ImportQueue imports = new ImportQueue(ridgeline, cancelling);
            imports.setListener((run, first, batchIsOver) -> cancelling.tasks.forEach(CancellableTask::cancel));

            imports.start(List.of(folder.resolve("job")));

            assertThat(ridgeline.runs().get(0).captureCount()).isBetween(1, RANKS - 1);
            assertThat(imports.entries).isEmpty();
            assertThat(cancelling.tasks).isEmpty();
        }
    }

    private List<String> loaded() {
        return tracks.layout().getValue().all().stream()
                .filter(placed -> placed.track() instanceof RankTrack rank && rank.isLoaded())
                .map(TrackLayout.Placed::title)
                .toList();
    }

    private void settle() {
        for (Runnable answer = answers.poll(); answer != null; answer = answers.poll()) {
            answer.run();
        }
    }
}
