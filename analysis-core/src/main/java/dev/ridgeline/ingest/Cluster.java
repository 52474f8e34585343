package dev.ridgeline.ingest;

import java.util.concurrent.CompletableFuture;

/** Machines that run tasks. Scheduling and retries are theirs. */
public interface Cluster extends AutoCloseable {
    /** Finds one by its master's address. It is a service, since the ordinary program has none. */
    interface Provider {
        /** @param master empty for the one that the program was submitted to */
        Cluster connect(String master);
    }

    /** Gives what {@link CaptureTask#run} returns. Earlier tasks start first. */
    CompletableFuture<String> submit(CaptureTask task);

    @Override
    void close();
}
