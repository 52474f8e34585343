package dev.ridgeline.export;

import java.io.IOException;
import java.io.Writer;

/** The ways of writing a table. Only JSON holds the warnings; with the others, the caller shows them. */
public enum TableFormat {
    TABLE,
    JSON,
    CSV,
    MARKDOWN;

    public <T> void write(ResultTable<T> table, Writer out) throws IOException {
        switch (this) {
            case TABLE -> TextTables.writePlain(table, out);
            case JSON -> DataTables.writeJson(table, out);
            case CSV -> DataTables.writeCsv(table, out);
            case MARKDOWN -> TextTables.writeMarkdown(table, out);
        }
        out.flush();
    }
}
