package dev.ridgeline.read.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.ridgeline.model.ArgumentBlocks;
import dev.ridgeline.model.EventBatch;
import dev.ridgeline.model.Unknown;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes the arguments of slices that come from tables, one JSON object after another. */
public final class ArgumentWriter {
    private static final JsonFactory JSON =
            new JsonFactoryBuilder().rootValueSeparator((String) null).build();

    private final Buffer buffer = new Buffer();
    private final JsonGenerator json;
    private boolean started;

    public ArgumentWriter() throws IOException {
        json = JSON.createGenerator(buffer);
    }

    /** Leaves out a value that is missing. */
    public ArgumentWriter put(String name, @Nullable String value) throws IOException {
        if (value != null && !value.isEmpty() && !value.equals("N/A")) {
            start();
            json.writeStringField(name, value);
        }
        return this;
    }

    public ArgumentWriter put(String name, long value) throws IOException {
        if (value != Unknown.VALUE) {
            start();
            json.writeNumberField(name, value);
        }
        return this;
    }

    /** Ends the object and returns its reference in the batch; {@link Unknown#VALUE} if it is empty. */
    public long addTo(EventBatch batch) throws IOException {
        if (!started) {
            return Unknown.VALUE;
        }
        json.writeEndObject();
        json.flush();
        started = false;
        return buffer.moveTo(batch.arguments());
    }

    private void start() throws IOException {
        if (!started) {
            json.writeStartObject();
            started = true;
        }
    }

    private static final class Buffer extends ByteArrayOutputStream {
        long moveTo(ArgumentBlocks blocks) {
            long reference = blocks.add(buf, 0, count);
            count = 0;
            return reference;
        }
    }
}
