package dev.ridgeline.capture;

import org.jspecify.annotations.Nullable;

/**
 * Records the steps and roles of a JVM program that runs NPU work. <b>It records its own process only.</b>
 *
 * <p>Call it from the thread that works with the device. A failure of CANN's is an {@link IllegalStateException}.
 */
public final class RoleProfiler {
    /** A role's work. */
    @FunctionalInterface
    public interface Work<T extends @Nullable Object, E extends Exception> {
        T run() throws E;
    }

    private final ProcessProfiler recorder;
    private final @Nullable ProfilerConfig config;
    private final int rank;
    private boolean active;
    private boolean ownsCapture;
    private boolean inDiscreteCall;

    RoleProfiler(int rank, @Nullable ProfilerConfig config, ProcessProfiler recorder) {
        this.rank = rank;
        this.config = config;
        this.recorder = recorder;
    }

    /** Loads no native library until something is recorded. With no config it is disabled. */
    public static RoleProfiler of(int rank, @Nullable ProfilerConfig config) {
        return new RoleProfiler(rank, config, AclRecorder.OF_THIS_PROCESS);
    }

    public boolean isEnabled() {
        return config != null && config.enabled;
    }

    /** Whether this rank records. */
    public boolean isSelected() {
        return config != null && config.enabled && (config.ranks == null || config.ranks.contains(rank));
    }

    /** Whether a step is being recorded. */
    public boolean isActive() {
        return active;
    }

    /** Begins a step. All profilers of the process share one whole-step capture, so a second start adds none. */
    public void start() {
        if (config != null && isSelected()) {
            ownsCapture |= !config.discrete && recorder.beginShared(config);
            active = true;
        }
    }

    /** Ends the step, and the capture if this profiler began it. */
    public void stop() {
        active = false;
        if (ownsCapture) {
            ownsCapture = false;
            recorder.endShared();
        }
    }

    /** Like {@link #call(String, String, Work)}, with the calling method's name for the range. */
    public <T extends @Nullable Object, E extends Exception> T call(String role, Work<T, E> work) throws E {
        return active
                ? call(
                        role,
                        StackWalker.getInstance()
                                .walk(frames -> frames.skip(1).findFirst())
                                .map(StackWalker.StackFrame::getMethodName)
                                .orElse(role),
                        work)
                : work.run();
    }

    /**
     * Runs the work, within a range if a step is active. The range closes even if the work throws.
     *
     * @param role names the capture's folder in discrete mode
     */
    public <T extends @Nullable Object, E extends Exception> T call(String role, String message, Work<T, E> work)
            throws E {
        if (!active || config == null) {
            return work.run();
        }
        if (!config.discrete || inDiscreteCall || recorder.isSharing()) {
            return inRange(message, work);
        }
        ProcessProfiler.Backend backend = recorder.create(config, role);
        backend.start();
        inDiscreteCall = true;
        try {
            return inRange(message, work);
        } finally {
            inDiscreteCall = false;
            ProcessProfiler.finish(backend);
        }
    }

    private <T extends @Nullable Object, E extends Exception> T inRange(String message, Work<T, E> work) throws E {
        long handle = recorder.openRange(message);
        try {
            return work.run();
        } finally {
            recorder.closeRange(handle);
        }
    }
}
