package dev.ridgeline.bridge;

import static dev.ridgeline.export.table.TableColumn.bytes;
import static dev.ridgeline.export.table.TableColumn.number;
import static dev.ridgeline.export.table.TableColumn.text;

import dev.ridgeline.capture.devices.DeviceInventory;
import dev.ridgeline.capture.devices.NpuSmiReport;
import dev.ridgeline.capture.devices.VisibleDevices;
import dev.ridgeline.capture.session.CaptureResult;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables of devices and of captures on a target. Keys are a contract with scripts: add to them, never rename. */
public final class DeviceAndCaptureTables {
    /** A device of one host. */
    public record Row(DeviceInventory inventory, DeviceInventory.Device device) {
        @Nullable
        Object ofChip(Function<NpuSmiReport.Chip, @Nullable Object> figure) {
            NpuSmiReport.Chip chip = device.chip();
            return chip == null ? null : figure.apply(chip);
        }

        @Nullable
        Object ofMemory(Function<NpuSmiReport.MemoryUse, Long> figure) {
            return ofChip(chip ->
                    Optional.ofNullable(chip.deviceMemoryMb()).map(figure).orElse(null));
        }
    }

    private DeviceAndCaptureTables() {}

    public static ResultTable<Row> devices(List<DeviceInventory> hosts) {
        List<TableColumn<Row>> columns = List.of(
                text("host", hosts.size() > 1 ? "host_name" : null, row -> row.inventory.host()),
                number("device", "device", row -> row.device.id()),
                number("logical_id", "logical", row -> row.device.logical()),
                text("name", "name", row -> row.device.name()),
                text("health", "health", row -> row.ofChip(NpuSmiReport.Chip::health)),
                number("memory_used_mb", "used_mb", row -> row.ofMemory(NpuSmiReport.MemoryUse::used)),
                number("memory_total_mb", "total_mb", row -> row.ofMemory(NpuSmiReport.MemoryUse::total)),
                number("busy_percent", "busy", row -> row.ofChip(NpuSmiReport.Chip::busyPercent)),
                number("power_w", "watts", row -> row.ofChip(NpuSmiReport.Chip::powerW)),
                number("temperature_c", "celsius", row -> row.ofChip(NpuSmiReport.Chip::temperatureC)),
                text("visible", "visible", row -> row.device.visible()),
                text("pids", "processes", row -> row.device.pids()),
                number("card", null, row -> row.ofChip(NpuSmiReport.Chip::card)),
                number("chip", null, row -> row.ofChip(NpuSmiReport.Chip::chip)),
                text("bus", null, row -> row.ofChip(NpuSmiReport.Chip::bus)),
                text("source", null, row -> row.inventory.source()));
        return ResultTable.of(
                        columns,
                        hosts.stream()
                                .flatMap(host -> host.devices().stream().map(device -> new Row(host, device)))
                                .toList())
                .with("resource", VisibleDevices.RESOURCE)
                .with("visibility_variable", VisibleDevices.VARIABLE)
                .withWarningsFirst(hosts.stream()
                        .<Warning>flatMap(host -> host.notes().stream()
                                .map(note -> new Note(
                                        host.devices().isEmpty() ? WarningCode.NO_DEVICES : WarningCode.DEVICES, note)))
                        .distinct()
                        .toList());
    }

    public static ResultTable<CaptureResult.Item> onTarget(CaptureResult result) {
        return ResultTable.of(
                List.of(
                        text("host", "host_name", CaptureResult.Item::host),
                        TableColumn.word("status", "status", item -> item.parsed() ? "parsed" : "raw"),
                        bytes("bytes", "size", CaptureResult.Item::bytes),
                        text("path", "path", CaptureResult.Item::path)),
                result.captures());
    }
}
