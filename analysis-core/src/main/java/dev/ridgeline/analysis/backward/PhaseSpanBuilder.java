package dev.ridgeline.analysis.backward;

import dev.ridgeline.analysis.scan.IntervalUnion;
import dev.ridgeline.model.TimeSpan;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.List;

/** Cuts a step's kernels into passes: a new one starts at each change of phase. */
final class PhaseSpanBuilder {
    private static final class OpenPass {
        final PhaseSpan.Phase phase;
        final IntervalUnion kernels = new IntervalUnion();
        long firstIssueNs = Long.MAX_VALUE;

        OpenPass(PhaseSpan.Phase phase) {
            this.phase = phase;
        }
    }

    private final ObjectArrayList<OpenPass> passes = new ObjectArrayList<>();
    private final ObjectArrayList<OpenPass> backwardPasses = new ObjectArrayList<>();

    void add(PhaseSpan.Phase phase, long startNs, long endNs, long issueNs) {
        if (passes.isEmpty() || passes.top().phase != phase) {
            passes.add(new OpenPass(phase));
            if (phase == PhaseSpan.Phase.BACKWARD) {
                backwardPasses.add(passes.top());
            }
        }
        passes.top().kernels.add(startNs, endNs);
        passes.top().firstIssueNs = Math.min(passes.top().firstIssueNs, issueNs);
    }

    /** The backward pass that the host was issuing at that time, searching on from an earlier answer. */
    int backwardPassAt(long hostTimeNs, int from) {
        int pass = from;
        while (pass + 1 < backwardPasses.size() && backwardPasses.get(pass + 1).firstIssueNs <= hostTimeNs) {
            pass++;
        }
        return pass;
    }

    long backwardStartNs(int pass) {
        return backwardPasses.get(pass).kernels.firstNs();
    }

    List<PhaseSpan> passes(long shiftNs) {
        return passes.stream()
                .map(pass -> new PhaseSpan(
                        pass.phase,
                        new TimeSpan(pass.kernels.firstNs(), pass.kernels.lastNs()).shifted(shiftNs),
                        pass.kernels.busyNs()))
                .toList();
    }
}
