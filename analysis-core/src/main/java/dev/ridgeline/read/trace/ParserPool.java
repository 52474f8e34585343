package dev.ridgeline.read.trace;

import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;

/** The threads that parse chunks, shared by all files that are being read. */
final class ParserPool {
    /** Each chunk in flight holds some 5 MB, which the heap must have room for. */
    private static final long HEAP_PER_THREAD = 32L << 20;

    private static final int THREADS = (int) Math.max(
            1,
            Math.min(
                    Runtime.getRuntime().availableProcessors(),
                    Runtime.getRuntime().maxMemory() / HEAP_PER_THREAD));
    private static final ForkJoinPool POOL =
            new ForkJoinPool(THREADS, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, true);

    private ParserPool() {}

    static ForkJoinTask<TraceChunk> submit(Callable<TraceChunk> parse) {
        return POOL.submit(parse);
    }

    /** How many chunks one file may have in flight: enough for every thread, unless other files keep them busy. */
    static int chunksAhead() {
        return POOL.getQueuedSubmissionCount() > THREADS ? 2 : THREADS + 2;
    }
}
