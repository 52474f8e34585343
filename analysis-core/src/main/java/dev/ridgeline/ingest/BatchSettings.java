package dev.ridgeline.ingest;

import dev.ridgeline.discover.CaptureSource;
import java.nio.charset.Charset;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The user's choices for a batch. An empty set keeps all.
 *
 * @param jobs 0 to suit the machine
 * @param preferDatabase null where the user has not chosen
 * @param encoding of tables; null to detect it
 * @param cluster builds the captures; null for this machine
 * @param watch says which sources are finished; null if all are
 */
public record BatchSettings(
        int jobs,
        @Nullable String name,
        @Nullable Boolean preferDatabase,
        Set<Integer> ranks,
        Set<String> roles,
        @Nullable Charset encoding,
        boolean keepsEarlier,
        @Nullable Supplier<Cluster> cluster,
        @Nullable FolderWatch watch) {
    public BatchSettings(
            int jobs,
            @Nullable String name,
            @Nullable Boolean preferDatabase,
            Set<Integer> ranks,
            Set<String> roles,
            @Nullable Charset encoding,
            boolean keepsEarlier) {
        this(jobs, name, preferDatabase, ranks, roles, encoding, keepsEarlier, null, null);
    }

    public static final BatchSettings DEFAULT = new BatchSettings(0, null, null, Set.of(), Set.of(), null, false);

    /** What the sorts and the chunks of one large import hold. */
    private static final long HEAP_PER_JOB = 160L << 20;

    int threads() {
        Runtime runtime = Runtime.getRuntime();
        return jobs > 0
                ? jobs
                : (int) Math.max(1, Math.min(runtime.availableProcessors(), runtime.maxMemory() / HEAP_PER_JOB));
    }

    /** A source whose rank is known only after reading is always read. */
    boolean mayWant(CaptureSource source) {
        String role = source.role();
        return (watch == null || watch.isReady(source))
                && (source.facts().rank == null || wants(source.facts().rankInJob(source.facts().rank)))
                && (roles.isEmpty() || (role != null && roles.contains(role)));
    }

    boolean wants(@Nullable Integer rank) {
        return ranks.isEmpty() || (rank != null && ranks.contains(rank));
    }
}
