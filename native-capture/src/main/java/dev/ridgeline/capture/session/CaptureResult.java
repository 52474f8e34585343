package dev.ridgeline.capture.session;

import dev.ridgeline.capture.drivers.ExpectedCoverage;
import dev.ridgeline.text.Message;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a capture left.
 *
 * @param here what to import; none if nothing was to be fetched
 * @param name for the run; null if its folder's will do
 * @param printed the answer of a capture that only prints
 */
public record CaptureResult(
        List<Item> captures, List<Path> here, @Nullable String name, String printed, ExpectedCoverage expected) {
    /** @param bytes of its parsed output */
    public record Item(Message host, String path, boolean parsed, long bytes) {}

    public boolean someRaw() {
        return captures.stream().anyMatch(item -> !item.parsed);
    }
}
