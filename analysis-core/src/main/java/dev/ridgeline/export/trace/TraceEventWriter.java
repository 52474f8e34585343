package dev.ridgeline.export.trace;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.ridgeline.dialect.ExportNames;
import dev.ridgeline.dialect.TorchNames;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.LinkKind;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.SliceMeaning;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.CounterSeries;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.LaneSliceIterator;
import dev.ridgeline.timeline.RelatedSlices;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;

/** Writes a time range as trace-event JSON. Viewers read times as doubles, so they count from the run's origin, where those are exact. */
final class TraceEventWriter {
    /** Room among the thread ids for the extra tracks of one lane. */
    private static final int TRACKS_PER_LANE = 10_000;

    private final TraceExport range;
    private final JsonGenerator json;
    private final Map<String, Integer> processes = new HashMap<>();
    private final boolean withoutDevice;
    private long slices;
    private long flows;

    TraceEventWriter(TraceExport range, Writer out) throws IOException {
        this.range = range;
        this.withoutDevice = range.members().stream()
                .allMatch(member -> Boolean.TRUE.equals(member.open().manifest().withoutDevice()));
        this.json = new JsonFactory()
                .createGenerator(out)
                .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                .enable(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN);
    }

    long write(Progress progress) throws IOException {
        json.writeStartObject();
        json.writeStringField("displayTimeUnit", "ns");
        json.writeObjectFieldStart("otherData");
        json.writeStringField("run", range.run().name());
        json.writeStringField("origin_ns", Long.toString(range.run().originNs()));
        json.writeEndObject();
        if (withoutDevice) {
            json.writeArrayFieldStart("deviceProperties");
            json.writeEndArray();
        }
        json.writeArrayFieldStart("traceEvents");
        for (StoredRun.Member member : range.members()) {
            new Capture(range.open(member), progress).write();
        }
        json.writeEndArray();
        json.writeEndObject();
        json.close();
        return slices;
    }

    private void name(String what, int process, long thread, String name, long place) throws IOException {
        begin("M", what + "_name", process, thread);
        json.writeObjectFieldStart("args");
        json.writeStringField("name", name);
        json.writeEndObject();
        json.writeEndObject();
        begin("M", what + "_sort_index", process, thread);
        json.writeObjectFieldStart("args");
        json.writeNumberField("sort_index", place);
        json.writeEndObject();
        json.writeEndObject();
    }

    private void begin(String phase, String name, int process, long thread) throws IOException {
        json.writeStartObject();
        json.writeStringField("ph", phase);
        json.writeStringField("name", name);
        json.writeNumberField("pid", process);
        json.writeNumberField("tid", thread);
    }

    private void micros(String key, long ns) throws IOException {
        json.writeNumberField(key, BigDecimal.valueOf(ns, 3));
    }

    /** An extra track, and when it is free again. */
    private record BusyTrack(int track, long endNs) {}

    private final class Capture {
        private final TraceExport.CaptureRange part;
        private final CaptureTimeline timeline;
        private final Progress progress;

        /** The slices that cross a neighbour. Viewers drop those, so they go on extra tracks. */
        private final Int2IntOpenHashMap trackOfSlice = new Int2IntOpenHashMap();

        Capture(TraceExport.CaptureRange part, Progress progress) {
            this.part = part;
            this.timeline = part.timeline();
            this.progress = progress;
        }

        void write() throws IOException {
            for (Lane lane : timeline.lanes) {
                CounterSeries counter = lane.counter();
                if (counter == null) {
                    writeSlices(lane);
                } else {
                    writeSamples(lane, counter);
                }
            }
            for (Iterator<RelatedSlices.Arrow> links =
                            part.lookup().linksFrom(0, timeline.sliceCount).iterator();
                    links.hasNext(); ) {
                RelatedSlices.Arrow link = links.next();
                // Without a device, a call is paired with its transfer anew.
                if (part.holds(link.from())
                        && !(withoutDevice && link.kind() == LinkKind.ISSUE)
                        && part.holds(link.to())) {
                    flows++;
                    writeFlowEnd("s", link.from(), link.kind());
                    writeFlowEnd("f", link.to(), link.kind());
                }
            }
        }

        private void writeSlices(Lane lane) throws IOException {
            List<LongArrayList> openEnds = new ArrayList<>();
            PriorityQueue<BusyTrack> busy = new PriorityQueue<>(Comparator.comparingLong(BusyTrack::endNs));
            LaneSliceIterator walk = new LaneSliceIterator(lane, part.span());
            for (int slice = walk.next(); slice != Missing.INDEX; slice = walk.next()) {
                progress.advance(0);
                TimeSpan span = timeline.spanOf(slice);
                int parentTrack = trackOfSlice.get(timeline.parentOf(slice));
                int track;
                if (openEnds.isEmpty() || nestsIn(openEnds.get(0), span)) {
                    track = 0;
                } else if (parentTrack > 0
                        && nestsIn(openEnds.get(parentTrack), span)
                        && !openEnds.get(parentTrack).isEmpty()) {
                    track = parentTrack;
                } else {
                    track = !busy.isEmpty() && busy.element().endNs <= span.startNs()
                            ? busy.remove().track
                            : openEnds.size();
                    busy.add(new BusyTrack(track, span.endNs()));
                    if (track < openEnds.size()) {
                        openEnds.get(track).clear();
                    }
                }
                if (track == openEnds.size()) {
                    openEnds.add(new LongArrayList());
                    name(
                            "thread",
                            processOf(lane),
                            threadOf(lane, track),
                            track == 0 ? lane.name() : lane.name() + " (overlapping)",
                            threadOf(lane, track));
                }
                if (track > 0) {
                    trackOfSlice.put(slice, track);
                }
                openEnds.get(track).push(span.endNs());
                begin("X", timeline.nameOf(slice), processOf(lane), threadOf(lane, track));
                json.writeStringField("cat", categoryOf(slice));
                micros("ts", span.startNs() + part.shiftNs());
                micros("dur", span.durationNs());
                json.writeFieldName("args");
                part.lookup().writeArguments(slice, json);
                json.writeEndObject();
                slices++;
            }
        }

        private String categoryOf(int slice) {
            SliceKind kind = timeline.kindOf(slice);
            if (timeline.meaningOf(slice) == SliceMeaning.PYTHON_FRAME) {
                return TorchNames.FRAME_CATEGORY;
            }
            if (withoutDevice && (kind == SliceKind.HOST_OP || kind == SliceKind.COLLECTIVE)) {
                return kind == SliceKind.HOST_OP && part.lookup().isTask(slice)
                        ? TorchNames.OP_CATEGORY
                        : TorchNames.ANNOTATION_CATEGORY;
            }
            return ExportNames.categoryOf(kind);
        }

        private static boolean nestsIn(LongArrayList openEnds, TimeSpan span) {
            while (!openEnds.isEmpty() && openEnds.topLong() <= span.startNs()) {
                openEnds.popLong();
            }
            return openEnds.isEmpty() || openEnds.topLong() >= span.endNs();
        }

        /** Starts with the sample that holds at the range's start. */
        private void writeSamples(Lane lane, CounterSeries counter) throws IOException {
            int end = counter.firstAtOrAfter(part.span().endNs());
            for (int sample = Math.max(
                            counter.first, counter.firstAtOrAfter(part.span().startNs() + 1) - 1);
                    sample < end;
                    sample++) {
                begin("C", lane.name(), processOf(lane), 0);
                micros("ts", Math.max(counter.timeNs(sample), part.span().startNs()) + part.shiftNs());
                json.writeObjectFieldStart("args");
                json.writeNumberField("value", counter.value(sample));
                json.writeEndObject();
                json.writeEndObject();
            }
        }

        private void writeFlowEnd(String phase, int slice, LinkKind kind) throws IOException {
            Lane lane = timeline.laneOf(slice);
            String word = kind.name().toLowerCase(Locale.ROOT);
            begin(phase, word, processOf(lane), threadOf(lane, trackOfSlice.get(slice)));
            json.writeStringField("cat", ExportNames.categoryOf(kind));
            json.writeNumberField("id", flows);
            json.writeStringField("bp", "e");
            micros("ts", timeline.spanOf(slice).startNs() + part.shiftNs());
            json.writeEndObject();
        }

        private int processOf(Lane lane) throws IOException {
            String key = part.member().id() + lane.process();
            Integer process = processes.get(key);
            if (process == null) {
                process = processes.size() + 1;
                processes.put(key, process);
                name(
                        "process",
                        process,
                        0,
                        range.members().size() == 1
                                ? lane.process()
                                : part.member().title().english() + ": " + lane.process(),
                        process);
                Integer device = part.member().device();
                if (device != null) {
                    begin("M", "process_labels", process, 0);
                    json.writeObjectFieldStart("args");
                    json.writeStringField("labels", ExportNames.labelOf(device));
                    json.writeEndObject();
                    json.writeEndObject();
                }
            }
            return process;
        }

        private static long threadOf(Lane lane, int track) {
            return (lane.index() + 1L) * TRACKS_PER_LANE + track;
        }
    }
}
