package dev.ridgeline.read.trace;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.batch.EventBatch;
import dev.ridgeline.batch.MutableSlice;
import dev.ridgeline.dialect.AscendNames;
import dev.ridgeline.dialect.TensorTypesAndShapes;
import dev.ridgeline.dialect.TorchNames;
import dev.ridgeline.model.CommunicationGroup;
import dev.ridgeline.model.LaneKey;
import dev.ridgeline.model.LaneNames;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.read.io.DecimalParser;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one chunk's events into the slices, link ends, samples and names of a batch. */
final class EventDecoder {
    private static final int WORD_BITS = 21;

    private final EventBatch batch;
    private final TraceFaultCounts faults;
    private final TraceRules rules;
    private final NameInterner words;
    private final CounterDecoder counters;
    private final FlowDecoder flows;
    /** The process whose device was stated last. */
    private NameInterner.@Nullable InternedName processWithDevice;

    private final MutableSlice slice = new MutableSlice();
    private final Long2IntOpenHashMap lanes = new Long2IntOpenHashMap();

    EventDecoder(EventBatch batch, TraceFaultCounts faults, TraceRules rules) {
        this.rules = rules;
        this.batch = batch;
        this.faults = faults;
        this.words = new NameInterner(batch, faults);
        this.counters = new CounterDecoder(batch, words);
        this.flows = new FlowDecoder(batch, words);
    }

    void clear() {
        words.clear();
        counters.clear();
        lanes.clear();
        processWithDevice = null;
    }

    /** @param offset where the event starts, for reports of damage */
    void decode(RawEvent event, int offset) {
        int phaseLength = event.end(RawEvent.PHASE) - event.start(RawEvent.PHASE);
        if (phaseLength != 1) {
            // Some writers end the array with an empty object.
            if (event.has(RawEvent.NAME) || event.has(RawEvent.TIME) || phaseLength > 0) {
                faults.count(TraceFaultCounts.Kind.UNREADABLE, offset);
            }
            return;
        }
        char phase = (char) event.bytes[event.start(RawEvent.PHASE)];
        if (phase == 'M') {
            addMetadata(event);
            return;
        }
        long timeNs = event.number(RawEvent.TIME, DecimalParser.MICROS);
        if (timeNs == Missing.VALUE) {
            faults.count(TraceFaultCounts.Kind.NO_TIME, offset);
            return;
        }
        timeNs += rules.shiftNs();
        switch (phase) {
            case 'X' -> addSlice(event, timeNs, durationOf(event, offset), false);
            case 'i', 'I', 'R' -> addSlice(event, timeNs, 0, false);
            case 'n', 'T', 'p' -> addSlice(event, timeNs, 0, true);
            case 'B', 'E' -> addBeginOrEnd(event, timeNs, false, phase == 'E');
            case 'b', 'e', 'S', 'F' -> addBeginOrEnd(event, timeNs, true, phase == 'e' || phase == 'F');
            case 'C' -> counters.add(event, timeNs);
            case 's', 't', 'f' -> addFlowEnd(event, timeNs, phase);
            default -> faults.count(TraceFaultCounts.Kind.UNSUPPORTED, offset);
        }
        if (event.has(RawEvent.BIND_ID) && (phase == 'X' || phase == 'B') && rules.keeps(event.text(RawEvent.NAME))) {
            flows.addBound(event, slice, phase == 'X');
        }
    }

    private long durationOf(RawEvent event, int offset) {
        long durationNs = event.number(RawEvent.DURATION, DecimalParser.MICROS);
        if (durationNs < 0) {
            faults.count(TraceFaultCounts.Kind.BAD_DURATION, offset);
            return 0;
        }
        return durationNs;
    }

    private void addSlice(RawEvent event, long timeNs, long durationNs, boolean isAsync) {
        if (rules == TraceRules.USUAL) {
            batch.addSlice(draft(event, RawEvent.NAME, timeNs, durationNs, isAsync));
        } else if (rules == TraceRules.WITHOUT_DEVICE) {
            batch.addSlice(draft(event, RawEvent.NAME, timeNs, durationNs, isAsync));
            describeOperator(event);
        } else if (rules.keeps(words.of(event, RawEvent.NAME).text)) {
            addSliceByRules(event, timeNs, durationNs, isAsync);
        }
    }

    private void addSliceByRules(RawEvent event, long timeNs, long durationNs, boolean isAsync) {
        int name = event.argument(requireNonNullElse(rules.nameArgument(), ""));
        int type = event.argument(requireNonNullElse(rules.typeArgument(), ""));
        draft(event, name < 0 ? RawEvent.NAME : name, timeNs, durationNs, isAsync);
        slice.statedKind = rules.kindIn(words.of(event, RawEvent.PROCESS).text);
        batch.addSlice(slice);
        if (type >= 0) {
            batch.addDetail(
                    timeNs,
                    slice.name,
                    words.stringId(words.of(event, type)),
                    Missing.INDEX,
                    Missing.INDEX,
                    Missing.VALUE);
        }
    }

    /** An operator on the host is a kernel there, whose type is its name. */
    private void describeOperator(RawEvent event) {
        if (words.of(event, RawEvent.CATEGORY).text.equals(TorchNames.OP_CATEGORY)) {
            String shapes = String.join(";", KinetoInputs.shapesOf(event)).replaceFirst(";+$", "");
            batch.addDetail(
                    slice.startNs,
                    slice.name,
                    slice.name,
                    shapes.isEmpty() ? Missing.INDEX : batch.strings.intern(shapes),
                    Missing.INDEX,
                    Missing.VALUE);
        }
    }

    /** No id links a call to its transfer on the host, so their equal element counts stand in for one. */
    private void readPayload(RawEvent event, int input) {
        List<String> shapes = KinetoInputs.shapesOf(event);
        if (input < shapes.size()) {
            slice.correlation = TensorTypesAndShapes.elementsOf(shapes.get(input));
            slice.dataType = KinetoInputs.firstTypeOf(event);
            slice.bytes = slice.dataType.bytesOf(slice.correlation);
        }
    }

    private void addBeginOrEnd(RawEvent event, long timeNs, boolean isAsync, boolean isEnd) {
        long key = isAsync
                ? FlowDecoder.keyOf(event, RawEvent.ID)
                        + ((long) words.of(event, RawEvent.CATEGORY).text.hashCode() << 32)
                : 0;
        batch.addBeginOrEnd(
                draft(event, RawEvent.NAME, timeNs, 0, isAsync),
                key,
                isEnd,
                isAsync && !event.text(RawEvent.ID).contains("\"local\""));
    }

    private MutableSlice draft(RawEvent event, int nameField, long timeNs, long durationNs, boolean isAsync) {
        NameInterner.InternedName name = words.of(event, nameField);
        NameInterner.InternedName category = words.of(event, RawEvent.CATEGORY);
        // An async slice may begin on one thread and end on another, so it gets a lane of its process.
        int lane = isAsync
                ? batch.lane(LaneKey.thread(words.of(event, RawEvent.PROCESS).text, "")
                        .withLayer(("async " + category.text).strip()))
                : laneOf(event, category);
        slice.reset(lane, timeNs, durationNs, words.stringId(name));
        slice.category = words.stringId(category);
        if (event.fieldCount() > RawEvent.FIRST_ARGUMENT) {
            readTypedArguments(event);
            if (name.sizedByFirstInput) {
                readFirstInput(event);
            } else if (name.payloadInput != Missing.INDEX) {
                readPayload(event, name.payloadInput);
            } else if (name.isMemoryEvent) {
                MemoryEventDecoder.add(event, timeNs, lane, batch);
            }
            slice.arguments =
                    batch.arguments.add(event.bytes, event.start(RawEvent.ARGUMENTS), event.end(RawEvent.ARGUMENTS));
        }
        return slice;
    }

    private void readTypedArguments(RawEvent event) {
        long elements = Missing.VALUE;
        for (int field = RawEvent.FIRST_ARGUMENT; field < event.fieldCount(); field++) {
            switch (event.key(field).kind()) {
                case TASK_TYPE -> slice.taskType = words.stringId(words.of(event, field));
                case CORRELATION -> {
                    long id = event.number(field, 0);
                    slice.correlation = id < 0 || id == AscendNames.NO_ID ? Missing.VALUE : id;
                    flows.sawCorrelation = true;
                }
                case ELEMENTS -> elements = event.number(field, 0);
                case DATA_TYPE -> slice.dataType = words.of(event, field).dataType();
                case GROUP -> addGroup(event, field);
                case DEVICE -> addDevice(event, field);
                case IS_RANGE -> slice.statedKind = SliceKind.RANGE;
                default -> {}
            }
        }
        slice.bytes = slice.dataType.bytesOf(elements);
    }

    /** Kineto names a group only on its collectives. */
    private void addGroup(RawEvent event, int field) {
        int purpose = event.argument("Process Group Description");
        if (words.of(event, RawEvent.CATEGORY).isTaskCategory) {
            batch.addDetail(slice.startNs, slice.name, Missing.INDEX, Missing.INDEX, Missing.INDEX, Missing.VALUE);
            String name = event.text(field);
            String kind = purpose < 0 ? "" : event.text(purpose);
            String id = CommunicationGroup.idOf(name, kind);
            batch.setScope(batch.strings.intern(id));
            int ranks = event.argument("Process Group Ranks");
            if (ranks >= 0) {
                batch.names.groups.computeIfAbsent(
                        id, unseen -> new CommunicationGroup(id, name, kind, TorchNames.ranksIn(event.text(ranks))));
            }
        }
    }

    /** A trace can lack the labels that give its processes their devices. */
    private void addDevice(RawEvent event, int field) {
        NameInterner.InternedName process = words.of(event, RawEvent.PROCESS);
        long device = event.number(field, 0);
        if (!process.equals(processWithDevice)
                && device >= 0
                && device <= Short.MAX_VALUE
                && words.of(event, RawEvent.CATEGORY).isTaskCategory) {
            processWithDevice = process;
            batch.names.process(process.text).device = (int) device;
        }
    }

    /** torch_npu writes inputs as text with separators, and Kineto as JSON lists. */
    private void readFirstInput(RawEvent event) {
        int dimensions = event.argument("Input Dims");
        int types = event.argument("Input type");
        if (dimensions < 0 || types < 0) {
            return;
        }
        String shape = event.text(dimensions);
        String type = event.text(types);
        if (type.startsWith("[")) {
            shape = shape.replaceAll("(?s)^[\\[\\s]*|].*", "");
            type = type.replaceAll("(?s)^[\\[\\s]*\"?|[\"\\]].*", "");
            if (type.isEmpty()) {
                slice.taskType = batch.strings.intern(TorchNames.NO_TENSOR);
            }
        }
        slice.dataType = TensorTypesAndShapes.typeOf(TensorTypesAndShapes.firstItem(type));
        slice.bytes = slice.dataType.bytesOf(TensorTypesAndShapes.elementsOf(TensorTypesAndShapes.firstItem(shape)));
    }

    private void addFlowEnd(RawEvent event, long timeNs, char phase) {
        NameInterner.InternedName category = words.of(event, RawEvent.CATEGORY);
        if (flows.wants(category)) {
            flows.add(event, category, laneOf(event, category), timeNs, phase);
        }
    }

    private int laneOf(RawEvent event, NameInterner.InternedName category) {
        NameInterner.InternedName process = words.of(event, RawEvent.PROCESS);
        NameInterner.InternedName thread = words.of(event, RawEvent.THREAD);
        long key = ((long) process.index << WORD_BITS | thread.index) << WORD_BITS | category.index;
        int lane = lanes.getOrDefault(key, Missing.INDEX);
        if (lane == Missing.INDEX) {
            lane = batch.lane(LaneKey.thread(process.text, thread.text).withLayer(category.layer));
            lanes.put(key, lane);
        }
        return lane;
    }

    private void addMetadata(RawEvent event) {
        String process = event.text(RawEvent.PROCESS);
        LaneNames names = batch.names;
        switch (event.text(RawEvent.NAME)) {
            case "process_name" -> names.process(process).name = textArgument(event, "name");
            case "process_labels" -> names.process(process).label = textArgument(event, "labels");
            case "process_sort_index" -> names.process(process).sortIndex = sortIndex(event);
            case "thread_name" -> names.thread(process, event.text(RawEvent.THREAD)).name = textArgument(event, "name");
            case "thread_sort_index" -> names.thread(process, event.text(RawEvent.THREAD)).sortIndex = sortIndex(event);
            default -> {}
        }
    }

    private @Nullable String textArgument(RawEvent event, String name) {
        int field = event.argument(name);
        return field < 0 ? null : words.of(event, field).text;
    }

    private static @Nullable Long sortIndex(RawEvent event) {
        int field = event.argument("sort_index");
        return field < 0 ? null : Missing.toNull(event.number(field, 0));
    }
}
