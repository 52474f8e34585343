package dev.ridgeline.analysis.compare;

import dev.ridgeline.model.Statistics;
import dev.ridgeline.text.Message;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One figure in two runs; either may lack it. */
public record FigureComparison(
        Figure figure, @Nullable Sample before, @Nullable Sample after) {
    /** Of what no operator or module is known for. */
    static final String NO_NAME = "-";

    /** What the figures are about, in the order shown. */
    public enum Kind {
        STEP,
        ROLE,
        PHASE,
        KERNEL,
        OPERATOR,
        MODULE,
        SHAPE,
        /** These two are in bytes. */
        MEMORY,
        /** What an operator holds at the peak. */
        MEMORY_OPERATOR
    }

    /** Role, rank and step are set where the figure is of these alone. */
    public record Figure(
            Kind kind,
            @Nullable String role,
            String name,
            @Nullable Integer rank,
            @Nullable String step) {
        Figure(Kind kind, @Nullable String role, String name) {
            this(kind, role, name, null, null);
        }

        /** In English this is the name, which scripts match on. */
        public Message title() {
            return kind == Kind.STEP || kind == Kind.PHASE || kind == Kind.MEMORY
                    ? Message.of("compare.figure." + name)
                    : name.equals(NO_NAME) ? Message.of("compare.no_name") : Message.verbatim(name);
        }

        public boolean isBytes() {
            return kind == Kind.MEMORY || kind == Kind.MEMORY_OPERATOR;
        }

        /** Whether it is how long the job takes, and not a part that may grow at another's expense. */
        public boolean isOverall() {
            return kind == Kind.ROLE
                    || (kind == Kind.STEP && (name.equals(RunFigures.STEP) || name.equals(RunFigures.PERIOD)));
        }
    }

    /** Over all ranks and steps. For memory it is that of the fullest capture, which decides whether the job fits. */
    public record Sample(long median, long spread, int count) {
        static Sample of(long[] values) {
            return new Sample(
                    Statistics.median(Arrays.stream(values)), Statistics.spread(Arrays.stream(values)), values.length);
        }
    }

    public @Nullable Long difference() {
        return before == null || after == null ? null : after.median - before.median;
    }

    public @Nullable Double change() {
        return before == null || after == null ? null : SlowdownThreshold.changeOf(before.median, after.median);
    }

    /** A change that the steps of one run show among themselves too is {@code same}. */
    public String verdict() {
        if (before == null || after == null) {
            return before == null ? "added" : "removed";
        }
        long difference = after.median - before.median;
        return Math.abs(difference) <= Math.max(before.spread, after.spread)
                ? "same"
                : figure.isBytes() ? difference > 0 ? "larger" : "smaller" : difference > 0 ? "slower" : "faster";
    }

    public boolean exceeds(SlowdownThreshold threshold) {
        return figure.isOverall()
                && before != null
                && after != null
                && threshold.isExceeded(before.median, after.median);
    }
}
