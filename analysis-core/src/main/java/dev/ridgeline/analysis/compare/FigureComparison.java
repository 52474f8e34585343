package dev.ridgeline.analysis.compare;

import dev.ridgeline.model.Statistics;
import dev.ridgeline.text.Message;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One figure in two runs; either may lack it. */
public record FigureComparison(
        Figure figure, @Nullable Sample before, @Nullable Sample after) {
    /** What the figures are about, in the order shown. */
    public enum Kind {
        STEP,
        ROLE,
        PHASE,
        KERNEL
    }

    /** @param role set where the figure is of that role's steps alone */
    public record Figure(Kind kind, @Nullable String role, String name) {
        /** In English this is the name, which scripts match on. */
        public Message title() {
            return kind == Kind.STEP || kind == Kind.PHASE
                    ? Message.of("compare.figure." + name)
                    : Message.verbatim(name);
        }

        /** Whether it is how long the job takes, and not a part that may grow at another's expense. */
        public boolean isOverall() {
            return kind == Kind.ROLE
                    || (kind == Kind.STEP && (name.equals(RunComparison.STEP) || name.equals(RunComparison.PERIOD)));
        }
    }

    /** Over all ranks and steps. */
    public record Sample(long medianNs, long spreadNs, int count) {
        static Sample of(long[] valuesNs) {
            return new Sample(
                    Statistics.median(Arrays.stream(valuesNs)),
                    Statistics.spread(Arrays.stream(valuesNs)),
                    valuesNs.length);
        }
    }

    public @Nullable Long changeNs() {
        return before == null || after == null ? null : after.medianNs - before.medianNs;
    }

    public @Nullable Double change() {
        return before == null || after == null ? null : SlowdownThreshold.changeOf(before.medianNs, after.medianNs);
    }

    /** A change that the steps of one run show among themselves too is {@code same}. */
    public String verdict() {
        if (before == null || after == null) {
            return before == null ? "added" : "removed";
        }
        long changeNs = after.medianNs - before.medianNs;
        return Math.abs(changeNs) <= Math.max(before.spreadNs, after.spreadNs)
                ? "same"
                : changeNs > 0 ? "slower" : "faster";
    }

    public boolean exceeds(SlowdownThreshold threshold) {
        return figure.isOverall()
                && before != null
                && after != null
                && threshold.isExceeded(before.medianNs, after.medianNs);
    }
}
