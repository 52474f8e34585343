package dev.ridgeline.model.ops;

import dev.ridgeline.result.Warning;
import java.nio.file.Path;
import java.util.List;

/**
 * A result file.
 *
 * @param results in its order, one for each row and mode
 * @param latest those that count: where runs were appended, only each case's last row does
 */
public record OpResultFile(
        Path path,
        List<String> columns,
        List<String> modes,
        List<OpResult> results,
        List<OpResult> latest,
        List<Warning> warnings) {}
