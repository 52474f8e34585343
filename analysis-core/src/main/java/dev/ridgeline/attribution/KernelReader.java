package dev.ridgeline.attribution;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.dialect.KernelColumns;
import dev.ridgeline.dialect.OperationNames;
import dev.ridgeline.dialect.OperatorFormulas;
import dev.ridgeline.model.KernelMetrics;
import dev.ridgeline.model.KernelWork;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Missing;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Tasks;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.SliceDetail;
import dev.ridgeline.timeline.SliceLookup;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads what a capture says about each of its kernels. One thread at a time may use it. */
public final class KernelReader {
    public final HostOps ops;
    private final StoredCapture capture;
    private final CaptureTimeline timeline;
    private final SliceLookup lookup;
    private final KernelColumns columns = new KernelColumns();
    private final Int2ObjectMap<Optional<String>> typeWithFormula = new Int2ObjectOpenHashMap<>();
    /** By a kernel's slice, where only operators have shapes. */
    private final Supplier<Int2ObjectMap<KernelWork>> workOfOperators = new Lazy<>(this::creditOperators);

    public KernelReader(StoredCapture capture) {
        this.capture = capture;
        timeline = new CaptureTimeline(capture);
        ops = new HostOps(timeline);
        lookup = new SliceLookup(timeline);
    }

    /** False for PyTorch's own traces, of a GPU or of the host, which have no kernel table. */
    public static boolean isOfNpu(StoredCapture capture) {
        return !capture.manifest().source().format().equals("kineto");
    }

    /** The same for an operator on every kind of device. */
    public static String portableNameOf(String operator) {
        return OperationNames.withoutLibrary(operator);
    }

    /** Whether it has a matmul, a convolution or an attention at all, with shapes or without. */
    public boolean namesAnyWork() {
        Predicate<String> hasFormula = isOfNpu(capture) ? KernelColumns::hasFormula : OperatorFormulas::hasFormula;
        return IntStream.range(0, timeline.nameCount()).mapToObj(timeline::name).anyMatch(hasFormula);
    }

    /** The innermost op that issued the task; {@link Missing#INDEX} if none is linked. */
    public int opOf(TaskCursor task) {
        int slice = task.getInt(Tasks.SLICE);
        if (ops.isOp(slice)) {
            return slice;
        }
        return task.issueNs() == Missing.VALUE || task.getInt(Tasks.ISSUE_LANE) == Missing.INDEX
                ? Missing.INDEX
                : ops.opAt(task.getInt(Tasks.ISSUE_LANE), task.issueNs());
    }

    /** Far quicker than reading it. */
    public boolean mayHaveWork(TaskCursor task) {
        return isOfNpu(capture)
                ? typeWithFormula(task).isPresent()
                : workOfOperators.get().containsKey(task.getInt(Tasks.SLICE));
    }

    public KernelMetrics read(TaskCursor task) {
        int slice = task.getInt(Tasks.SLICE);
        if (!isOfNpu(capture)) {
            return KernelMetrics.NONE.withWork(workOfOperators.get().get(slice));
        }
        String type = typeWithFormula(task).orElse("");
        long details = task.get(Tasks.DETAILS);
        KernelMetrics metrics = details == Missing.VALUE
                ? KernelMetrics.NONE
                : columns.read(lookup.tableRow(details), type, task.get(Tasks.DURATION_NS));
        // At Level0 only the timeline's event has the core.
        return metrics.core() != KernelMetrics.Core.UNKNOWN
                ? metrics
                : columns.read(lookup.argumentsOf(slice), type, task.get(Tasks.DURATION_NS));
    }

    /** What one kernel's own arguments say. */
    public static KernelMetrics metricsOf(SliceDetail kernel) {
        String type = kernel.task() == null ? null : kernel.task().operatorType();
        return new KernelColumns()
                .read(
                        kernel.arguments(),
                        requireNonNullElse(type, kernel.name()),
                        kernel.span().durationNs());
    }

    /** See {@link KernelColumns#productSizesOf}. */
    public List<Long> productSizesOf(int slice) {
        return columns.productSizesOf(lookup.argumentsOf(slice));
    }

    private Optional<String> typeWithFormula(TaskCursor task) {
        int type = task.getInt(Tasks.OPERATOR_TYPE);
        return typeWithFormula.computeIfAbsent(
                type == Missing.INDEX ? task.getInt(Tasks.NAME) : type,
                (int id) -> Optional.of(timeline.name(id)).filter(KernelColumns::hasFormula));
    }

    /**
     * An operator's work goes to its longest kernel that computes, once. Without a device, the kernel is the outermost operator, and has
     * the work of all in it.
     */
    private Int2ObjectMap<KernelWork> creditOperators() {
        Int2ObjectMap<List<KernelWork>> ofOperator = workByOperator();
        Int2ObjectMap<KernelWork> credited = new Int2ObjectOpenHashMap<>();
        if (ofOperator.isEmpty()) {
            return credited;
        } else if (Boolean.TRUE.equals(capture.manifest().withoutDevice())) {
            ofOperator.forEach((op, work) ->
                    work.forEach(each -> credited.merge(ops.innermost(op, lookup::isTask), each, KernelWork::plus)));
            return credited;
        }
        Int2ObjectMap<IntArrayList> kernels = new Int2ObjectOpenHashMap<>();
        try (ArrowTable<Tasks> tasks = capture.open(CaptureTable.TASKS, AccessMode.STREAMED)) {
            for (TaskCursor task = new TaskCursor(tasks, capture); task.next(); ) {
                int op = task.isKernel() ? ops.innermost(opOf(task), ofOperator::containsKey) : Missing.INDEX;
                if (op != Missing.INDEX) {
                    kernels.computeIfAbsent(op, unseen -> new IntArrayList(2)).add(task.getInt(Tasks.SLICE));
                }
            }
        }
        kernels.forEach((op, own) -> {
            if (own.intStream().anyMatch(kernel -> !OperationNames.isHelper(timeline.nameOf(kernel)))) {
                own.removeIf(kernel -> OperationNames.isHelper(timeline.nameOf(kernel)));
            }
            own.sort((left, right) -> Long.compare(
                    timeline.spanOf(right).durationNs(), timeline.spanOf(left).durationNs()));
            List<KernelWork> work = ofOperator.get(op);
            IntStream.range(0, work.size())
                    .forEach(part -> credited.merge(
                            own.getInt(Math.min(part, own.size() - 1)), work.get(part), KernelWork::plus));
        });
        return credited;
    }

    private Int2ObjectMap<List<KernelWork>> workByOperator() {
        IntSet names = IntOpenHashSet.toSet(IntStream.range(0, timeline.nameCount())
                .filter(name -> OperatorFormulas.hasFormula(timeline.name(name))));
        Int2ObjectMap<List<KernelWork>> work = new Int2ObjectOpenHashMap<>();
        for (int op : names.isEmpty() ? new int[0] : ops.inOrderOfTime(op -> names.contains(timeline.nameIdOf(op)))) {
            List<KernelWork> own = OperatorFormulas.workOf(timeline.nameOf(op), lookup.argumentsOf(op));
            if (!own.isEmpty()) {
                work.put(op, own);
            }
        }
        return work;
    }
}
