package dev.ridgeline.query.tables;

import static dev.ridgeline.query.tables.SqlColumn.number;
import static dev.ridgeline.query.tables.SqlColumn.text;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.KernelWork;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.PipeRatios;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Tasks;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The kernels and the collectives. */
final class DeviceTaskTables {
    private static final List<SqlColumn<CaptureReader>> OF_TASK = List.of(
            number(
                    "id",
                    "id",
                    reader -> row -> reader.capture.idOf(reader.task(row).getInt(Tasks.SLICE))),
            text("name", "name", reader -> textsIn(reader, Tasks.NAME)),
            text("step", "step", reader -> row -> placeOf(reader, row).step()),
            text("phase", "phase", reader -> row -> placeOf(reader, row).phase()),
            number("start_ns", "start", reader -> positionsIn(reader, Tasks.START_NS)),
            number("duration_ns", "duration", reader -> numbersIn(reader, Tasks.DURATION_NS)),
            number("end_ns", "end", reader -> row -> reader.task(row).endNs() + reader.capture.shiftNs),
            number("launch_ns", "launch", reader -> positionsIn(reader, Tasks.LAUNCH_NS)),
            number("op_id", "op_id", reader -> row -> reader.capture.idOf(operatorOf(reader, row))),
            text("op", "op", reader -> row -> reader.kernels.get().ops.nameOf(operatorOf(reader, row))),
            text("module", "module", reader -> row -> {
                int call = reader.code.get().moduleCallOf(reader.kernels.get().opOf(reader.task(row)));
                return call == Missing.INDEX ? null : reader.code.get().moduleOf(call);
            }),
            text(
                    "line",
                    "line",
                    reader ->
                            row -> reader.code.get().lineOf(reader.kernels.get().opOf(reader.task(row)))));

    private static final List<SqlColumn<CaptureReader>> OF_KERNEL = Lists.concat(
            OF_TASK,
            List.of(
                    text(
                            "type",
                            "type",
                            reader -> row -> reader.text(reader.task(row)
                                    .getInt(
                                            reader.task(row).getInt(Tasks.OPERATOR_TYPE) == Missing.INDEX
                                                    ? Tasks.NAME
                                                    : Tasks.OPERATOR_TYPE))),
                    text("shapes", "shapes", reader -> textsIn(reader, Tasks.SHAPES)),
                    number(
                            "flops",
                            "flops",
                            reader -> row ->
                                    workOf(reader, row).map(KernelWork::flops).orElse(Missing.VALUE)),
                    number(
                            "bytes",
                            "moved",
                            reader -> row ->
                                    workOf(reader, row).map(KernelWork::bytes).orElse(Missing.VALUE)),
                    text(
                            "bound",
                            "bound",
                            reader -> row -> Optional.ofNullable(reader.kernels
                                            .get()
                                            .read(reader.task(row))
                                            .ratios())
                                    .map(PipeRatios::bound)
                                    .orElse(null)),
                    SqlColumn.of(
                            "args",
                            SqlType.JSON,
                            "args",
                            reader -> row -> reader.argumentsOf(reader.task(row).getInt(Tasks.SLICE)))));

    static final StoredTable COLLECTIVES = of(
            "collectives",
            false,
            Lists.concat(
                    OF_TASK,
                    List.of(
                            text(
                                    "kind",
                                    "collective_kind",
                                    reader -> row -> reader.task(row).collective()),
                            text("group_name", "group", reader -> textsIn(reader, Tasks.GROUP)),
                            text(
                                    "data_type",
                                    "data_type",
                                    reader ->
                                            row -> DataType.of(reader.task(row).getInt(Tasks.DATA_TYPE))
                                                    .label()),
                            number("bytes", "payload", reader -> numbersIn(reader, Tasks.BYTES)),
                            number("wire_bytes", "wire", reader -> numbersIn(reader, Tasks.WIRE_BYTES)),
                            number("transfer_ns", "transfer", reader -> numbersIn(reader, Tasks.TRANSIT_NS)))));

    private DeviceTaskTables() {}

    /** Reads a little of each run, to find the vendor's columns beyond the usual ones. */
    static StoredTable kernelsOf(List<RunAnalysis> runs) {
        Set<String> taken = Stream.concat(
                        Stream.of("rank", "run", "capture"), OF_KERNEL.stream().map(SqlColumn::name))
                .collect(Collectors.toSet());
        return of(
                "kernels",
                true,
                Lists.concat(
                        OF_KERNEL,
                        VendorColumns.of(runs).stream()
                                .filter(column -> !taken.contains(column.name()))
                                .toList()));
    }

    private static StoredTable of(String name, boolean ofKernels, List<SqlColumn<CaptureReader>> columns) {
        return new StoredTable(
                name,
                ofKernels ? 0.25 : 0.01,
                columns,
                (capture, filter) -> StoredTable.allOf(capture, CaptureTable.TASKS, "start_ns", Tasks.START_NS),
                reader -> {
                    boolean keepsAll = !reader.capture.run.choosesSteps();
                    return row -> reader.task(row).isKernel() == ofKernels
                            && (keepsAll || placeOf(reader, row).isChosen());
                });
    }

    private static SqlColumn.Numbers numbersIn(CaptureReader reader, Tasks column) {
        return reader.table(CaptureTable.TASKS).column(column)::get;
    }

    private static SqlColumn.Numbers positionsIn(CaptureReader reader, Tasks column) {
        return TimelineTables.positionsIn(
                reader, reader.table(CaptureTable.TASKS).column(column));
    }

    private static SqlColumn.Values textsIn(CaptureReader reader, Tasks column) {
        return row -> reader.text(reader.task(row).getInt(column));
    }

    private static StepLookup.Place placeOf(CaptureReader reader, int row) {
        return reader.capture.steps.get().ofTask(reader.task(row).getInt(Tasks.SLICE));
    }

    private static int operatorOf(CaptureReader reader, int row) {
        return reader.kernels.get().ops.operatorOf(reader.kernels.get().opOf(reader.task(row)));
    }

    private static Optional<KernelWork> workOf(CaptureReader reader, int row) {
        return Optional.of(reader.task(row))
                .filter(reader.kernels.get()::mayHaveWork)
                .map(task -> reader.kernels.get().read(task).work());
    }
}
