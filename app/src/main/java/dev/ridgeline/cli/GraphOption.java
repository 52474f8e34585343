package dev.ridgeline.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Which graph of a gradient tuning run a command is about. */
final class GraphOption {
    @CommandLine.Option(names = "--graph", paramLabel = "ID", descriptionKey = "graph.graph")
    @Nullable
    String id;
}
