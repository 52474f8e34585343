package dev.ridgeline.io;

/** Follows a long piece of work, and can stop it. Called from any thread. */
@FunctionalInterface
public interface Progress {
    Progress NONE = bytes -> {};

    /**
     * Reports that so many more bytes of the source are done; 0 only asks whether to go on.
     *
     * @throws java.util.concurrent.CancellationException to stop the work
     */
    void advance(long bytes);
}
