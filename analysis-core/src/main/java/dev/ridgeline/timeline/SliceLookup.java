package dev.ridgeline.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.ridgeline.model.ArgumentBlocks;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Failures;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Unknown;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.arrow.Access;
import dev.ridgeline.store.arrow.Column;
import dev.ridgeline.store.arrow.Table;
import dev.ridgeline.store.tables.Arguments;
import dev.ridgeline.store.tables.Links;
import dev.ridgeline.store.tables.Tasks;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fetches a slice's details. It opens the tables that drawing does not need, so make one only when it is asked. */
public final class SliceLookup {
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final CaptureTimeline timeline;
    private final Table<Tasks> tasks;
    private final Table<Links> links;
    private final Column blocks;

    public SliceLookup(CaptureTimeline timeline) {
        this.timeline = timeline;
        tasks = timeline.capture.tasks(Access.MAPPED);
        links = timeline.capture.links(Access.MAPPED);
        blocks = timeline.capture.arguments(Access.MAPPED).column(Arguments.ZSTD_BLOCK);
    }

    public SliceDetail detailOf(int slice) {
        Map<String, String> arguments = new LinkedHashMap<>();
        addArguments(timeline.arguments.get(slice), arguments);
        int task = taskRowOf(slice);
        if (task != Unknown.INDEX) {
            addArguments(tasks.column(Tasks.DETAILS).get(task), arguments);
        }
        return new SliceDetail(
                slice,
                timeline.nameOf(slice),
                timeline.kindOf(slice),
                timeline.laneOf(slice),
                timeline.spanOf(slice),
                timeline.self.get(slice),
                timeline.parent.getInt(slice),
                task == Unknown.INDEX ? null : taskAt(task),
                arguments,
                linksOf(slice));
    }

    private int taskRowOf(int slice) {
        Column starts = tasks.column(Tasks.START_NS);
        Column slices = tasks.column(Tasks.SLICE);
        long startNs = timeline.start.get(slice);
        for (int row = starts.firstAtLeast(startNs, 0, tasks.rows());
                row < tasks.rows() && starts.get(row) == startNs;
                row++) {
            if (slices.getInt(row) == slice) {
                return row;
            }
        }
        return Unknown.INDEX;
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
        return Unknown.toNull(tasks.column(field).get(row));
    }

    private List<SliceDetail.Link> linksOf(int slice) {
        Column slices = links.column(Links.SLICE);
        Column other = links.column(Links.OTHER);
        Column kind = links.column(Links.KIND);
        Column outgoing = links.column(Links.OUTGOING);
        return IntStream.range(
                        slices.firstAtLeast(slice, 0, links.rows()), slices.firstAtLeast(slice + 1L, 0, links.rows()))
                .mapToObj(row -> new SliceDetail.Link(
                        other.getInt(row), LinkKind.of(kind.getInt(row)), outgoing.getInt(row) != 0))
                .toList();
    }

    /** A string is decoded; any other value stays the JSON that it was. */
    private void addArguments(long reference, Map<String, String> arguments) {
        if (reference == Unknown.VALUE) {
            return;
        }
        byte[] block = ArgumentBlocks.unpack(blocks.getBytes(ArgumentBlocks.block(reference)));
        int offset = ArgumentBlocks.offset(reference);
        try (JsonParser parser = JSON.createParser(block, offset, block.length - offset)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (parser.nextToken().isScalarValue()) {
                    arguments.putIfAbsent(name, parser.getText());
                } else {
                    int from = (int) parser.currentTokenLocation().getByteOffset();
                    int to = (int) parser.skipChildren().currentLocation().getByteOffset();
                    arguments.putIfAbsent(name, new String(block, offset + from, to - from, UTF_8));
                }
            }
        } catch (IOException damaged) {
            throw new RidgelineException(
                    "The arguments in %s are damaged (%s). Import the profile again."
                            .formatted(timeline.capture.folder(), Failures.reason(damaged)),
                    damaged);
        }
    }
}
