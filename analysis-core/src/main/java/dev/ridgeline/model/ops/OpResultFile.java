package dev.ridgeline.model.ops;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.result.Warning;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A result file: in its order, a result for each row and mode. */
public record OpResultFile(
        Path path, List<String> columns, List<String> modes, List<OpResult> results, List<Warning> warnings) {
    /** Where runs were appended, only each case's last row counts. */
    public List<OpResult> latest() {
        Map<String, OpCase> last = new HashMap<>();
        results.forEach(result -> last.put(result.of().title(), result.of()));
        return results.stream()
                .filter(result -> requireNonNull(last.get(result.of().title())).line()
                        == result.of().line())
                .toList();
    }
}
