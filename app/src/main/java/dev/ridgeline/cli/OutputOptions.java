package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableFormat;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.Warning;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command's table goes, and in which form. */
final class OutputOptions {
    @Option(names = "--format", paramLabel = "FORMAT")
    private @Nullable TableFormat format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE")
    private @Nullable Path file;

    /** For a command whose --output means something else. */
    static OutputOptions of(@Nullable TableFormat format, @Nullable Path file) {
        OutputOptions options = new OutputOptions();
        options.format = format;
        options.file = file;
        return options;
    }

    @Nullable
    Path file() {
        return file;
    }

    boolean isForPeople() {
        return format() == TableFormat.TABLE || format() == TableFormat.MARKDOWN;
    }

    /** To standard output, for a command that has used the file for something else. */
    void print(ResultTable<?> table, Console console) {
        of(format, null).write(table, console);
    }

    void write(ResultTable<?> table, Console console) {
        write(table, console, List.of());
    }

    /** @param told warnings that standard error has had already */
    void write(ResultTable<?> table, Console console, List<Warning> told) {
        write(table, null, console, told);
    }

    /** @param rows for programs, in place of the table's own */
    <T> void write(ResultTable<T> table, @Nullable Iterable<T> rows, Console console, List<Warning> told) {
        try {
            if (file == null) {
                format().write(table, requireNonNullElse(rows, table.rows()), console.language(), console.out());
            } else {
                try (Writer out = Files.newBufferedWriter(file)) {
                    format().write(table, requireNonNullElse(rows, table.rows()), console.language(), out);
                }
            }
        } catch (IOException failure) {
            throw new UserException("cli.cannot_write", file, failure);
        }
        table.warnings().stream().filter(warning -> !told.contains(warning)).forEach(console::warn);
        if (format() == TableFormat.CSV || format() == TableFormat.TSV) {
            table.closing().forEach(console::tell);
        }
    }

    private TableFormat format() {
        return format != null ? format : TableFormat.ofFile(file);
    }
}
