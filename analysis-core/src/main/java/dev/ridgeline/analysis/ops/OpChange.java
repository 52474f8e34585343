package dev.ridgeline.analysis.ops;

import dev.ridgeline.analysis.compare.SlowdownThreshold;
import dev.ridgeline.model.ops.CheckResult;
import dev.ridgeline.model.ops.OpCase;
import dev.ridgeline.model.ops.OpOutcome;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpStatus;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a result differs from its baseline.
 *
 * @param before null if it is new
 * @param causes what else has changed that may explain it
 */
public record OpChange(Kind kind, @Nullable OpResult before, List<Message> causes) {
    /** A default time rests on two launches, so a change must be large both ways. */
    public static final SlowdownThreshold USUAL = new SlowdownThreshold(0.05, 500);

    /** The worst first. */
    public enum Kind {
        NEWLY_FAILING,
        SLOWER,
        /** Such as a time that became a word, or a pass that is no longer checked. */
        STATUS_CHANGED,
        FIXED,
        FASTER,
        ADDED,
        REMOVED,
        STILL_FAILING,
        UNCHANGED;

        public boolean isRegression() {
            return this == NEWLY_FAILING || this == SLOWER;
        }
    }

    static OpChange between(@Nullable OpResult before, OpResult now, SlowdownThreshold threshold) {
        if (before == null) {
            return new OpChange(Kind.ADDED, null, List.of());
        }
        Kind kind = kindOf(before, now, threshold);
        return new OpChange(
                kind,
                before,
                kind == Kind.UNCHANGED
                        ? List.of()
                        : Stream.of(
                                        difference(
                                                "chip",
                                                before,
                                                now,
                                                result -> result.of().chip()),
                                        difference(
                                                "shapes",
                                                before,
                                                now,
                                                result -> result.of().shapes()),
                                        difference(
                                                "types",
                                                before,
                                                now,
                                                result -> result.of().inputTypes()),
                                        difference(
                                                "tiling_key",
                                                before,
                                                now,
                                                result -> result.build().tilingKey()),
                                        difference(
                                                "blocks",
                                                before,
                                                now,
                                                result -> Objects.toString(
                                                        result.build().blocks(), "")))
                                .flatMap(Optional::stream)
                                .toList());
    }

    /** Whether the two are not the same test. */
    static boolean isUnlike(OpResult before, OpResult now) {
        return Stream.<Function<OpCase, String>>of(OpCase::chip, OpCase::shapes, OpCase::inputTypes)
                .anyMatch(fact ->
                        difference("", before, now, fact.compose(OpResult::of)).isPresent());
    }

    private static Kind kindOf(OpResult before, OpResult now, SlowdownThreshold threshold) {
        boolean failed = before.status() == OpStatus.FAILED;
        boolean fails = now.status() == OpStatus.FAILED;
        Long beforeNs = before.timeNs();
        Long nowNs = now.timeNs();
        if (fails && !failed) {
            return Kind.NEWLY_FAILING;
        } else if (fails == failed && beforeNs != null && nowNs != null && threshold.isExceeded(beforeNs, nowNs)) {
            return Kind.SLOWER;
        } else if (fails) {
            return Kind.STILL_FAILING;
        } else if (failed) {
            return isFixed(before, now) ? Kind.FIXED : Kind.STATUS_CHANGED;
        } else if (before.status() != now.status() || (beforeNs == null) != (nowNs == null)) {
            return Kind.STATUS_CHANGED;
        }
        return beforeNs != null && nowNs != null && threshold.isExceeded(beforeNs, 2 * beforeNs - nowNs)
                ? Kind.FASTER
                : Kind.UNCHANGED;
    }

    /** A failure is not fixed just because its check is no longer made. */
    private static boolean isFixed(OpResult before, OpResult now) {
        return now.outcome() != OpOutcome.NOT_RUN
                && (before.precisionCheck() != CheckResult.FAIL || now.precisionCheck() == CheckResult.OK)
                && (before.bounds() != CheckResult.FAIL || now.bounds() == CheckResult.OK);
    }

    private static Optional<Message> difference(
            String what, OpResult before, OpResult now, Function<OpResult, String> fact) {
        String was = fact.apply(before);
        String is = fact.apply(now);
        return was.isEmpty() || is.isEmpty() || was.equals(is)
                ? Optional.empty()
                : Optional.of(Message.of("ops.changed", Message.word(what), was, is));
    }
}
