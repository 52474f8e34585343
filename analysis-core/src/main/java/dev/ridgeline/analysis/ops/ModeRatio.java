package dev.ridgeline.analysis.ops;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One mode's time over another's. */
public enum ModeRatio {
    /** The price of dynamic shapes. */
    DYN_OVER_CST("dyn", "cst"),
    /** How far the shipped kernel lags. */
    BIN_OVER_DYN("bin", "dyn");

    final String above;
    final String below;

    ModeRatio(String above, String below) {
        this.above = above;
        this.below = below;
    }

    public String title() {
        return above + "/" + below;
    }

    public long countIn(List<CaseResults> cases) {
        return logsIn(cases).getCount();
    }

    /** Null if no case has both times without a failure. */
    public @Nullable Double geometricMean(List<CaseResults> cases) {
        DoubleSummaryStatistics logs = logsIn(cases);
        return logs.getCount() > 0 ? Math.exp(logs.getAverage()) : null;
    }

    private DoubleSummaryStatistics logsIn(List<CaseResults> cases) {
        DoubleSummaryStatistics logs = new DoubleSummaryStatistics();
        for (CaseResults each : cases) {
            Double ratio = each.ratio(this);
            if (ratio != null && !each.hasFailed(this)) {
                logs.accept(Math.log(ratio));
            }
        }
        return logs;
    }
}
