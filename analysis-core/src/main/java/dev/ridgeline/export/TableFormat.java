package dev.ridgeline.export;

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

    public <T> String text(ResultTable<T> table) {
        StringWriter text = new StringWriter();
        try {
            write(table, text);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    public <T> void write(ResultTable<T> table, Writer out) throws IOException {
        switch (this) {
            case TABLE -> TextTables.writePlain(table, out);
            case JSON -> DataTables.writeJson(table, out);
            case CSV -> DataTables.writeSeparated(table, ",", out);
            case TSV -> DataTables.writeSeparated(table, "\t", out);
            case MARKDOWN -> TextTables.writeMarkdown(table, out);
        }
        out.flush();
    }
}
