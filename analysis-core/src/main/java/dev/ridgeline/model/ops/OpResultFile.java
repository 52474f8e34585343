package dev.ridgeline.model.ops;

import dev.ridgeline.result.Warning;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** A result file: in its order, a result for each row and mode. */
public record OpResultFile(
        Path path, List<String> columns, List<String> modes, List<OpResult> results, List<Warning> warnings) {
    /** Where runs were appended, only each case's last row counts. */
    public List<OpResult> latest() {
        Map<String, Long> lastLine =
                results.stream().map(OpResult::of).collect(Collectors.toMap(OpCase::title, OpCase::line, Math::max));
        return results.stream()
                .filter(result -> Objects.equals(
                        lastLine.get(result.of().title()), result.of().line()))
                .toList();
    }
}
