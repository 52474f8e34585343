package dev.ridgeline.ui.run;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.Bucket;
import dev.ridgeline.ui.support.Ink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stretch of one colour. */
public record Piece(long startNs, long endNs, Ink ink) {
    /**
     * A collective's hidden, exposed and waiting parts, in order. The trace says how long it waited but not when; the
     * waiting is put first, as for a late rank.
     */
    public static List<Piece> of(Bucket bucket, @Nullable Long waitingNs) {
        long endNs = bucket.startNs() + bucket.durationNs();
        long movingFromNs = bucket.startNs() + requireNonNullElse(waitingNs, 0L);
        List<Piece> pieces = new ArrayList<>();
        long atNs = bucket.startNs();
        long[] hidden = bucket.hiddenPieces();
        for (int index = 0; index < hidden.length; index += 2) {
            addExposed(pieces, atNs, hidden[index], movingFromNs);
            pieces.add(new Piece(hidden[index], hidden[index + 1], Ink.HIDDEN));
            atNs = hidden[index + 1];
        }
        addExposed(pieces, atNs, endNs, movingFromNs);
        return pieces.isEmpty() ? List.of(new Piece(endNs, endNs, Ink.EXPOSED)) : pieces;
    }

    private static void addExposed(List<Piece> pieces, long fromNs, long toNs, long movingFromNs) {
        if (fromNs < Math.min(toNs, movingFromNs)) {
            pieces.add(new Piece(fromNs, Math.min(toNs, movingFromNs), Ink.WAITING));
        }
        if (Math.max(fromNs, movingFromNs) < toNs) {
            pieces.add(new Piece(Math.max(fromNs, movingFromNs), toNs, Ink.EXPOSED));
        }
    }
}
