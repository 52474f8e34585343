package dev.ridgeline.export.table;

import dev.ridgeline.text.Language;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The ways of writing a table. Only JSON holds the warnings; with the others, the caller shows them. */
public enum TableFormat {
    TABLE,
    JSON,
    CSV,
    TSV,
    MARKDOWN;

    /** By the file's extension; a table for people if that says nothing. */
    public static TableFormat ofFile(@Nullable Path file) {
        String name = String.valueOf(file).toLowerCase(Locale.ROOT);
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "json" -> JSON;
            case "csv" -> CSV;
            case "tsv" -> TSV;
            case "md" -> MARKDOWN;
            default -> TABLE;
        };
    }

    public <T> String text(ResultTable<T> table, Language language) {
        StringWriter text = new StringWriter();
        try {
            write(table, language, text);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    /** JSON and CSV are for programs, and are English in every language. */
    public <T> void write(ResultTable<T> table, Language language, Writer out) throws IOException {
        write(table, table.rows(), language, out);
    }

    /** @param rows for programs, in place of the table's own. They are gone through once, so they need not all be in memory */
    public <T> void write(ResultTable<T> table, Iterable<T> rows, Language language, Writer out) throws IOException {
        switch (this) {
            case TABLE -> TextTableWriter.writePlain(table, language, out);
            case JSON -> JsonAndCsvWriter.writeJson(table, rows, out);
            case CSV -> JsonAndCsvWriter.writeSeparated(table, rows, ",", out);
            case TSV -> JsonAndCsvWriter.writeSeparated(table, rows, "\t", out);
            case MARKDOWN -> TextTableWriter.writeMarkdown(table, language, out);
        }
        out.flush();
    }
}
