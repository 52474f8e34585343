package dev.ridgeline.analysis.ops;

import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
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
        return valuesIn(cases).count();
    }

    /** Null if no case has both times without a failure. */
    public @Nullable Double geometricMean(List<CaseResults> cases) {
        OptionalDouble mean = valuesIn(cases).map(Math::log).average();
        return mean.isPresent() ? Math.exp(mean.getAsDouble()) : null;
    }

    private DoubleStream valuesIn(List<CaseResults> cases) {
        return cases.stream()
                .filter(each -> !each.hasFailed(this))
                .map(each -> each.ratio(this))
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue);
    }
}
