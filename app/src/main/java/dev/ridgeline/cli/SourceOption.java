package dev.ridgeline.cli;

import dev.ridgeline.ImportOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which export a command imports, and in which encoding. */
final class SourceOption {
    @Option(names = "--source", paramLabel = "EXPORT")
    private ImportOptions.@Nullable Source source;

    @Mixin
    EncodingOption encoding = new EncodingOption();

    ImportOptions options() {
        ImportOptions options = source == null
                ? ImportOptions.defaults()
                : ImportOptions.defaults().withSource(source);
        return encoding.charset == null ? options : options.withEncoding(encoding.charset);
    }

    @Nullable
    Boolean prefersDatabase() {
        return source == null ? null : source == ImportOptions.Source.DB;
    }
}
