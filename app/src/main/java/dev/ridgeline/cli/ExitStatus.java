package dev.ridgeline.cli;

/** The exit statuses, which scripts rely on. */
final class ExitStatus {
    static final int DONE = 0;
    static final int NOTHING_DONE = 1;
    static final int WRONG_USAGE = 2;
    static final int SOME_FAILED = 3;
    static final int THRESHOLD_EXCEEDED = 4;

    private ExitStatus() {}
}
