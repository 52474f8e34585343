package dev.ridgeline.cli;

import dev.ridgeline.ImportOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which export a command imports. */
final class SourceOption {
    @Option(
            names = "--source",
            paramLabel = "EXPORT",
            description = "text or db, where a capture has both. Default: the one already imported, else db.")
    private ImportOptions.@Nullable Source source;

    ImportOptions options() {
        return source == null
                ? ImportOptions.defaults()
                : ImportOptions.defaults().withSource(source);
    }
}
