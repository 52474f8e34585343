package dev.ridgeline.samples.text;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.ridgeline.samples.schedule.Span;
import dev.ridgeline.samples.vendor.JsonFiles;
import dev.ridgeline.samples.vendor.Units;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;

/** Streams trace events. A slice or counter is followed by its arguments, if any, and then by {@link #end}. */
final class TraceWriter implements Closeable {
    private final JsonGenerator json;
    private boolean inArguments;

    /** Which end of an arrow an event is. */
    enum FlowEnd {
        START,
        FINISH
    }

    TraceWriter(Path file) throws IOException {
        json = JsonFiles.stream(file);
        json.writeStartArray();
    }

    /** Only the framework's events have a category. */
    TraceWriter slice(Lane lane, String name, Span span, String category) throws IOException {
        slice(lane, name, span);
        json.writeStringField("cat", category);
        return this;
    }

    TraceWriter slice(Lane lane, String name, Span span) throws IOException {
        begin("X", lane, name);
        timestamp(span.startNs());
        json.writeNumberField("dur", Units.micros(span.durationNs()));
        return this;
    }

    TraceWriter counter(Lane lane, String name, long timeNs) throws IOException {
        begin("C", lane, name);
        timestamp(timeNs);
        return this;
    }

    TraceWriter arg(String key, String value) throws IOException {
        argumentName(key);
        json.writeString(value);
        return this;
    }

    TraceWriter arg(String key, long value) throws IOException {
        argumentName(key);
        json.writeNumber(value);
        return this;
    }

    TraceWriter arg(String key, BigDecimal value) throws IOException {
        argumentName(key);
        json.writeNumber(value);
        return this;
    }

    void end() throws IOException {
        if (inArguments) {
            json.writeEndObject();
            inArguments = false;
        }
        json.writeEndObject();
    }

    /** The framework's flows have numbers for ids. */
    void flow(FlowEnd side, String category, String name, long id, Lane lane, long timeNs) throws IOException {
        beginFlow(side, category, name, lane, timeNs);
        json.writeNumberField("id", id);
        end();
    }

    /** CANN's flows have text ids, which their names repeat. */
    void flow(FlowEnd side, String category, String namePrefix, String id, Lane lane, long timeNs) throws IOException {
        beginFlow(side, category, namePrefix + id, lane, timeNs);
        json.writeStringField("id", id);
        end();
    }

    void process(long pid, String name, String label, int sortIndex) throws IOException {
        Lane lane = new Lane(pid, 0);
        begin("M", lane, "process_name").arg("name", name).end();
        begin("M", lane, "process_labels").arg("labels", label).end();
        begin("M", lane, "process_sort_index").arg("sort_index", sortIndex).end();
    }

    void thread(Lane lane, String name) throws IOException {
        begin("M", lane, "thread_name").arg("name", name).end();
        begin("M", lane, "thread_sort_index").arg("sort_index", lane.tid()).end();
    }

    @Override
    public void close() throws IOException {
        try (json) {
            json.writeEndArray();
        }
    }

    private void beginFlow(FlowEnd side, String category, String name, Lane lane, long timeNs) throws IOException {
        begin(side == FlowEnd.START ? "s" : "f", lane, name);
        timestamp(timeNs);
        json.writeStringField("cat", category);
        if (side == FlowEnd.FINISH) {
            json.writeStringField("bp", "e");
        }
    }

    private TraceWriter begin(String phase, Lane lane, String name) throws IOException {
        json.writeStartObject();
        json.writeStringField("ph", phase);
        json.writeStringField("name", name);
        json.writeNumberField("pid", lane.pid());
        json.writeNumberField("tid", lane.tid());
        return this;
    }

    private void timestamp(long timeNs) throws IOException {
        json.writeStringField("ts", Units.micros(timeNs).toPlainString());
    }

    private void argumentName(String key) throws IOException {
        if (!inArguments) {
            json.writeObjectFieldStart("args");
            inArguments = true;
        }
        json.writeFieldName(key);
    }
}
