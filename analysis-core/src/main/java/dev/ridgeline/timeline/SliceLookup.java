package dev.ridgeline.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowColumn;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Links;
import dev.ridgeline.store.tables.Tasks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches a slice's details. It opens the tables that drawing does not need, so make one only when it is asked. */
public final class SliceLookup {

    private final CaptureTimeline timeline;
    private final ArrowTable<Tasks> tasks;
    private final ArrowTable<Links> links;
    private final ArgumentReader argumentReader;
    private final ArrowColumn taskStart;
    private final ArrowColumn taskSlice;
    private final ArrowColumn detailsColumn;
    private final ArrowColumn linkSlice;
    private final ArrowColumn linkOther;
    private final ArrowColumn linkKind;
    private final ArrowColumn linkOutgoing;

    public SliceLookup(CaptureTimeline timeline) {
        this.timeline = timeline;
        tasks = timeline.capture.open(CaptureTable.TASKS, AccessMode.MAPPED);
        links = timeline.capture.open(CaptureTable.LINKS, AccessMode.MAPPED);
        taskStart = tasks.column(Tasks.START_NS);
        taskSlice = tasks.column(Tasks.SLICE);
        detailsColumn = tasks.column(Tasks.DETAILS);
        linkSlice = links.column(Links.SLICE);
        linkOther = links.column(Links.OTHER);
        linkKind = links.column(Links.KIND);
        linkOutgoing = links.column(Links.OUTGOING);
        argumentReader = new ArgumentReader(timeline.capture);
    }

    public SliceDetail detailOf(int slice) {
        int task = taskRowOf(slice);
        return new SliceDetail(
                slice,
                timeline.nameOf(slice),
                timeline.kindOf(slice),
                timeline.laneOf(slice),
                timeline.spanOf(slice),
                timeline.self.get(slice),
                timeline.parent.getInt(slice),
                task == Missing.INDEX ? null : taskAt(task),
                argumentsOf(slice),
                linksOf(slice));
    }

    public boolean isTask(int slice) {
        return taskRowOf(slice) != Missing.INDEX;
    }

    /** Its own, and a task's row of the kernel table. */
    public Map<String, String> argumentsOf(int slice) {
        Map<String, String> arguments = new LinkedHashMap<>();
        addArguments(timeline.arguments.get(slice), arguments);
        addArguments(detailsOf(slice), arguments);
        return arguments;
    }

    /** @param details a value of {@link Tasks#DETAILS} */
    public Map<String, String> tableRow(long details) {
        Map<String, String> cells = new HashMap<>(128);
        addArguments(details, cells);
        return cells;
    }

    private long detailsOf(int slice) {
        int task = timeline.kindOf(slice).isDeviceTask() ? taskRowOf(slice) : Missing.INDEX;
        return task == Missing.INDEX ? Missing.VALUE : detailsColumn.get(task);
    }

    /** One of the slice's own arguments, if it is a string or a number. */
    public @Nullable String argumentOf(int slice, String name) {
        List<String> found = new ArrayList<>(1);
        readArguments(timeline.arguments.get(slice), (parser, block, offset) -> {
            for (String key = parser.nextFieldName(); key != null && found.isEmpty(); key = parser.nextFieldName()) {
                if (parser.nextToken().isScalarValue() && key.equals(name)) {
                    found.add(parser.getText());
                }
                parser.skipChildren();
            }
        });
        return found.isEmpty() ? null : found.get(0);
    }

    /** The slice that leads to this one by such a link; {@link Missing#INDEX} if there is none. */
    public int sourceOf(int slice, LinkKind kind) {
        return linksOf(slice).stream()
                .filter(link -> link.kind() == kind && !link.outgoing())
                .mapToInt(SliceDetail.Link::other)
                .findFirst()
                .orElse(Missing.INDEX);
    }

    /** The links that leave the slices from one id up to another. */
    public Stream<RelatedSlices.Arrow> linksFrom(int from, int to) {
        return linkRows(from, to)
                .filter(row -> linkOutgoing.getInt(row) != 0)
                .mapToObj(row -> new RelatedSlices.Arrow(
                        linkSlice.getInt(row), linkOther.getInt(row), LinkKind.of(linkKind.getInt(row))));
    }

    /** Writes the slice's arguments, and a task's row of the kernel table, as one object of standard JSON, with every digit that the source had. */
    public void writeArguments(int slice, JsonGenerator out) throws IOException {
        out.writeStartObject();
        Set<String> written = new HashSet<>();
        ArgumentReader.Use copy = (parser, block, offset) -> {
            while (parser.nextToken() != JsonToken.END_OBJECT
                    || !parser.getParsingContext().inRoot()) {
                if (parser.currentToken() == JsonToken.FIELD_NAME
                        && parser.getParsingContext().getParent().inRoot()
                        && !written.add(parser.currentName())) {
                    parser.nextToken();
                    parser.skipChildren();
                } else if (parser.isNaN()) {
                    out.writeString(parser.getText());
                } else if (parser.currentToken().isNumeric()) {
                    out.writeNumber(parser.getText());
                } else {
                    out.copyCurrentEvent(parser);
                }
            }
        };
        argumentReader.read(timeline.arguments.get(slice), copy);
        argumentReader.read(detailsOf(slice), copy);
        out.writeEndObject();
    }

    private int taskRowOf(int slice) {

        long startNs = timeline.start.get(slice);
        for (int row = taskStart.firstAtLeast(startNs, 0, tasks.rows());
                row < tasks.rows() && taskStart.get(row) == startNs;
                row++) {
            if (taskSlice.getInt(row) == slice) {
                return row;
            }
        }
        return Missing.INDEX;
    }

    private SliceDetail.Task taskAt(int row) {
        return new SliceDetail.Task(
                text(Tasks.OPERATOR_TYPE, row),
                text(Tasks.SHAPES, row),
                number(Tasks.BYTES, row),
                DataType.of(tasks.column(Tasks.DATA_TYPE).getInt(row)).label(),
                text(Tasks.GROUP, row),
                number(Tasks.TRANSIT_NS, row),
                number(Tasks.WAIT_NS, row));
    }

    private @Nullable String text(Tasks field, int row) {
        return timeline.strings.find(tasks.column(field).getInt(row));
    }

    private @Nullable Long number(Tasks field, int row) {
        return Missing.toNull(tasks.column(field).get(row));
    }

    List<SliceDetail.Link> linksOf(int slice) {
        return linkRows(slice, slice + 1)
                .mapToObj(row -> new SliceDetail.Link(
                        linkOther.getInt(row), LinkKind.of(linkKind.getInt(row)), linkOutgoing.getInt(row) != 0))
                .toList();
    }

    private IntStream linkRows(int from, int to) {
        return IntStream.range(
                linkSlice.firstAtLeast(from, 0, links.rows()), linkSlice.firstAtLeast(to, 0, links.rows()));
    }

    /** A string is decoded; any other value stays the JSON that it was. */
    private void addArguments(long reference, Map<String, String> arguments) {
        readArguments(reference, (parser, block, offset) -> {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (parser.nextToken().isScalarValue()) {
                    arguments.putIfAbsent(name, parser.getText());
                } else {
                    int from = (int) parser.currentTokenLocation().getByteOffset();
                    int to = (int) parser.skipChildren().currentLocation().getByteOffset();
                    arguments.putIfAbsent(name, new String(block, offset + from, to - from, UTF_8));
                }
            }
        });
    }

    private void readArguments(long reference, ArgumentReader.Use use) {
        try {
            argumentReader.read(reference, use);
        } catch (IOException impossible) {
            throw new UncheckedIOException("memory could not be read", impossible);
        }
    }
}
