package dev.ridgeline.benchmarks;

import dev.ridgeline.analysis.memory.CaptureMemory;
import dev.ridgeline.analysis.memory.MemoryAnalysis;
import dev.ridgeline.analysis.memory.MemoryStack;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.timeline.Viewport;
import java.util.List;

/** What the Memory view asks before it draws, on the run that is in the workspace. */
final class MemoryViewBenchmark {
    private static final int COLUMNS = 1_500;

    private MemoryViewBenchmark() {}

    static void measure(ProcessRunner processes) {
        try (Workspace workspace = new Workspace(processes.workspace)) {
            long startNs = System.nanoTime();
            MemoryAnalysis analysis =
                    new MemoryAnalysis(RunAnalysis.of(workspace.runs().get(0)));
            CaptureMemory memory = analysis.open(
                    CaptureStep.of(analysis.moments(null).rows().get(0)).member(), AccessMode.MAPPED);
            List<String> zooms =
                    List.of("the view's first picture, with opening", "  the whole again", "  its last hundredth");
            for (int picture = 0; picture < zooms.size(); picture++) {
                long lengthNs = memory.whole.durationNs() / (picture < 2 ? 1 : 100);
                MemoryStack.of(
                        memory,
                        new Viewport(memory.whole.endNs() - lengthNs, lengthNs, COLUMNS),
                        MemoryStack.Grouping.OPERATOR);
                ResultPrinter.show(zooms.get(picture), (double) (System.nanoTime() - startNs) / 1e9, "s");
                startNs = System.nanoTime();
            }
        }
    }
}
