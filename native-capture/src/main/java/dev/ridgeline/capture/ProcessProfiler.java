package dev.ridgeline.capture;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The process's one profiler, and the whole-step capture that all its role profilers share. */
abstract class ProcessProfiler {
    /** One capture. */
    interface Backend {
        void start();

        void step();

        void stop();
    }

    private @Nullable Backend shared;

    abstract Backend create(ProfilerConfig config, String role);

    abstract long openRange(String message);

    abstract void closeRange(long handle);

    /** Returns whether this call began the capture. */
    final synchronized boolean beginShared(ProfilerConfig config) {
        if (shared != null) {
            return false;
        }
        Backend backend = create(config, "e2e");
        backend.start();
        shared = backend;
        return true;
    }

    final synchronized void endShared() {
        Backend backend = requireNonNull(shared);
        shared = null;
        finish(backend);
    }

    final synchronized boolean isSharing() {
        return shared != null;
    }

    static void finish(Backend backend) {
        try {
            backend.step();
        } finally {
            backend.stop();
        }
    }
}
