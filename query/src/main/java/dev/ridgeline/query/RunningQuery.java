package dev.ridgeline.query;

import dev.ridgeline.query.tables.RowFilter;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a query shares with the scans that DuckDB's threads run for it. */
final class RunningQuery {
    final LongAdder rowsRead = new LongAdder();
    final Set<String> scanned = ConcurrentHashMap.newKeySet();
    volatile Map<String, RowFilter> filters = Map.of();
    volatile boolean isCancelled;
    private volatile @Nullable Throwable failure;

    RowFilter startScanOf(String table) {
        scanned.add(table);
        return filters.getOrDefault(table, RowFilter.ALL);
    }

    /** Whether nothing on our side has stopped it. */
    boolean isSound() {
        return !isCancelled && failure == null;
    }

    /** DuckDB passes on only the text of a failure, so the failure itself is kept here. */
    <T> T guard(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | Error thrown) {
            failure = thrown;
            throw thrown;
        }
    }

    RuntimeException explain(SQLException reported) {
        if (isCancelled) {
            return new CancellationException();
        } else if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException own ? own : new WrongQueryException(reported);
    }
}
