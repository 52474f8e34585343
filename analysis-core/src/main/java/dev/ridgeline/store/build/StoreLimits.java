package dev.ridgeline.store.build;

import dev.ridgeline.text.Message;

/** Bounds on what an import holds in memory, far above real use. Past one, the import stops at once. */
final class StoreLimits {
    static final int LANES = 200_000;
    static final int ROWS_PER_LANE = 10_000;
    static final int DISTINCT_NAMES = 5_000_000;
    static final int DISTINCT_NAME_BYTES = 256 << 20;
    static final int EVENTS = 1_000_000_000;

    private StoreLimits() {}

    static void check(long value, int limit, String messageKey) {
        if (value > limit) {
            throw new LimitExceededException(Message.of(messageKey, limit));
        }
    }
}
