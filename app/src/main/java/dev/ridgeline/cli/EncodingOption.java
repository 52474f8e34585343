package dev.ridgeline.cli;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The encoding of tables, for those that detection gets wrong. */
final class EncodingOption {
    @Option(names = "--encoding", paramLabel = "NAME")
    @Nullable
    Charset charset;
}
