package dev.ridgeline.analysis.kernels;

import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.attribution.KernelReader;
import dev.ridgeline.attribution.PythonCode;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.Note;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.tables.Tasks;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Says which row each of one capture's kernels belongs to. */
final class KernelLabels {
    /** String ids; unknown where they do not tell rows apart. */
    private record Key(int type, int name, int shapes, int inputTypes) {}

    private final KernelTotals.Grouping grouping;
    private final Supplier<KernelReader> reader;
    private final Supplier<PythonCode> code;
    private final Map<Key, KernelTotal.Label> known = new HashMap<>();
    private final Map<String, String> portable = new HashMap<>();
    private boolean lacksTypes;
    private long named;
    private long unnamed;

    KernelLabels(KernelTotals.Grouping grouping, Supplier<KernelReader> reader) {
        this.grouping = grouping;
        this.reader = reader;
        this.code = new Lazy<>(() -> new PythonCode(reader.get().ops));
    }

    KernelTotal.Label of(TaskCursor kernel, StringTable strings) {
        return switch (grouping) {
            case TYPE, NAME, SHAPE, SIGNATURE -> known.computeIfAbsent(keyOf(kernel), key -> labelOf(key, strings));
            case OP ->
                named(reader.get()
                        .ops
                        .nameOf(reader.get().ops.operatorOf(reader.get().opOf(kernel))));
            case CALLED_OP ->
                named(Optional.ofNullable(reader.get()
                                .ops
                                .nameOf(reader.get()
                                        .ops
                                        .outermostOperatorOf(reader.get().opOf(kernel))))
                        .map(name -> portable.computeIfAbsent(name, KernelReader::portableNameOf))
                        .orElse(null));
            case LINE -> named(code.get().lineOf(reader.get().opOf(kernel)));
        };
    }

    /** What the labels so far lack. */
    List<Note> notes() {
        if (lacksTypes) {
            return List.of(Note.of(WarningCode.TYPES_MISSING, "analysis.types_missing"));
        } else if (named == 0 && unnamed > 0) {
            return List.of(
                    grouping == KernelTotals.Grouping.LINE
                            ? Note.of(WarningCode.NO_STACKS, "kernels.no_stacks")
                            : new Note(
                                    WarningCode.NO_HOST_OPS,
                                    Message.sentences(
                                            Message.of("kernels.no_ops"), Message.of("findings.host.record"))));
        }
        return grouping == KernelTotals.Grouping.LINE && named > 0 && code.get().hasGivenDefinitions()
                ? List.of(Note.of(WarningCode.NO_STACKS, "kernels.definitions"))
                : List.of();
    }

    private KernelTotal.Label named(@Nullable String name) {
        named += name == null ? 0 : 1;
        unnamed += name == null ? 1 : 0;
        return new KernelTotal.Label(null, name, null, null);
    }

    private boolean has(KernelTotals.Grouping part) {
        return grouping == part || grouping == KernelTotals.Grouping.SIGNATURE;
    }

    private Key keyOf(TaskCursor task) {
        int type = task.getInt(Tasks.OPERATOR_TYPE);
        return new Key(
                type,
                type == Missing.INDEX || has(KernelTotals.Grouping.NAME) ? task.getInt(Tasks.NAME) : Missing.INDEX,
                has(KernelTotals.Grouping.SHAPE) ? task.getInt(Tasks.SHAPES) : Missing.INDEX,
                has(KernelTotals.Grouping.SIGNATURE) ? task.getInt(Tasks.INPUT_TYPES) : Missing.INDEX);
    }

    private KernelTotal.Label labelOf(Key key, StringTable strings) {
        lacksTypes |= key.type == Missing.INDEX;
        return new KernelTotal.Label(
                strings.get(key.type == Missing.INDEX ? key.name : key.type),
                has(KernelTotals.Grouping.NAME) ? strings.get(key.name) : null,
                strings.find(key.shapes),
                strings.find(key.inputTypes));
    }
}
