package dev.ridgeline.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which graph of a gradient tuning run a command is about. */
final class GraphOption {
    @Option(names = "--graph", paramLabel = "ID")
    @Nullable
    String id;
}
