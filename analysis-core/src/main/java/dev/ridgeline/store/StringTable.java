package dev.ridgeline.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.model.Missing;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.Strings;
import org.jspecify.annotations.Nullable;

/** A capture's names, decoded when asked for. */
public final class StringTable implements AutoCloseable {
    private final ArrowTable<Strings> table;
    private final ArrowColumn text;

    StringTable(ArrowTable<Strings> table) {
        this.table = table;
        this.text = table.column(Strings.TEXT);
    }

    public String get(int id) {
        return new String(text.getBytes(id), UTF_8);
    }

    public @Nullable String find(int id) {
        return id == Missing.INDEX ? null : get(id);
    }

    public int size() {
        return table.rows();
    }

    @Override
    public void close() {
        table.close();
    }
}
