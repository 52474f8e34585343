package dev.ridgeline.analysis.ops;

import dev.ridgeline.analysis.compare.Threshold;
import dev.ridgeline.model.ops.Check;
import dev.ridgeline.model.ops.OpCase;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpStatus;
import dev.ridgeline.model.ops.Outcome;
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
public record OpChange(Kind kind, @Nullable OpResult before, List<String> causes) {
    /** A default time rests on two launches, so a change must be large both ways. */
    public static final Threshold USUAL = new Threshold(0.05, 500);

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

    static OpChange between(@Nullable OpResult before, OpResult now, Threshold threshold) {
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
                                                "tiling key",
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

    private static Kind kindOf(OpResult before, OpResult now, Threshold threshold) {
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
            return isMended(before, now) ? Kind.FIXED : Kind.STATUS_CHANGED;
        } else if (before.status() != now.status() || (beforeNs == null) != (nowNs == null)) {
            return Kind.STATUS_CHANGED;
        }
        return beforeNs != null && nowNs != null && threshold.isExceeded(beforeNs, 2 * beforeNs - nowNs)
                ? Kind.FASTER
                : Kind.UNCHANGED;
    }

    /** A check that is no longer made mends nothing. */
    private static boolean isMended(OpResult before, OpResult now) {
        return now.outcome() != Outcome.NOT_RUN
                && (before.precisionCheck() != Check.FAIL || now.precisionCheck() == Check.OK)
                && (before.bounds() != Check.FAIL || now.bounds() == Check.OK);
    }

    private static Optional<String> difference(
            String what, OpResult before, OpResult now, Function<OpResult, String> fact) {
        String was = fact.apply(before);
        String is = fact.apply(now);
        return was.isEmpty() || is.isEmpty() || was.equals(is)
                ? Optional.empty()
                : Optional.of("%s %s → %s".formatted(what, was, is));
    }
}
