package dev.ridgeline.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A process that opens a window, drops a capture on it, and prints the seconds from the drop to the first frame with lanes of slices. */
public final class FirstLanes {
    private FirstLanes() {}

    /** Takes an empty workspace and the capture. */
    public static void main(String[] arguments) {
        long tookNs = BenchmarkWindow.<Long>measure(Path.of(arguments[0]), Map.of(), (shell, result) -> {
            long droppedNs = System.nanoTime();
            Stream.of(shell.previews.shown, shell.openRun())
                    .forEach(shown -> shown.subscribe(run -> run.ifPresent(
                            models -> models.whenLanesShow(() -> result.complete(System.nanoTime() - droppedNs)))));
            shell.importPaths(List.of(Path.of(arguments[1])));
        });
        System.out.println((double) tookNs / 1e9);
    }
}
