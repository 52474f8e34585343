package dev.ridgeline.capture.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A trace-event file that is whole after every write, so that a crash on either side loses nothing. */
final class AppendableTraceFile implements Closeable {
    /** The lanes of the record. */
    enum Lane {
        STEPS,
        HITS,
        EVENTS
    }

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String END = "\n]}\n";

    private final RandomAccessFile file;
    private final StringBuilder unwritten = new StringBuilder();

    AppendableTraceFile(Path path, String title) throws IOException {
        file = new RandomAccessFile(path.toFile(), "rw");
        unwritten
                .append(
                        "{\"perturbedBy\":\"the debugger, which switches memory reuse off and copies tensors to the host\",\"traceEvents\":[\n")
                .append(naming("process_name", title));
        for (Lane lane : Lane.values()) {
            add(naming(
                            "thread_name",
                            lane.name().charAt(0) + lane.name().substring(1).toLowerCase(Locale.ROOT))
                    .put("tid", lane.ordinal() + 1));
        }
    }

    static ObjectNode instant(Lane lane, String name, long timeNs) {
        return event("i", name)
                .put("tid", lane.ordinal() + 1)
                .put("ts", BigDecimal.valueOf(timeNs, 3))
                .put("s", "t");
    }

    static ObjectNode span(Lane lane, String name, long startNs, long endNs) {
        return instant(lane, name, startNs)
                .put("ph", "X")
                .put("dur", BigDecimal.valueOf(endNs - startNs, 3))
                .without("s");
    }

    void write(List<ObjectNode> events) throws IOException {
        events.forEach(this::add);
        file.write(unwritten.append(END).toString().getBytes(UTF_8));
        file.seek(file.getFilePointer() - END.length());
        unwritten.setLength(0);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void add(ObjectNode event) {
        unwritten.append(",\n").append(event);
    }

    private static ObjectNode naming(String what, String name) {
        return event("M", what).set("args", JSON.createObjectNode().put("name", name));
    }

    private static ObjectNode event(String phase, String name) {
        return JSON.createObjectNode().put("ph", phase).put("name", name).put("pid", 1);
    }
}
