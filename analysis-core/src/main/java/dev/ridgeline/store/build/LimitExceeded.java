package dev.ridgeline.store.build;

/** A source has more of something than an import will hold. The message says what, as in "more than 10 lanes". */
public final class LimitExceeded extends RuntimeException {
    LimitExceeded(String excess) {
        super(excess);
    }
}
