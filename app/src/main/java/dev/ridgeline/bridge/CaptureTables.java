package dev.ridgeline.bridge;

import static dev.ridgeline.export.TableColumn.bytes;
import static dev.ridgeline.export.TableColumn.number;
import static dev.ridgeline.export.TableColumn.text;

import dev.ridgeline.capture.devices.Inventory;
import dev.ridgeline.capture.devices.SmiReport;
import dev.ridgeline.capture.devices.VisibleDevices;
import dev.ridgeline.capture.session.Outcome;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.TableColumn;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.Warning;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables of devices and of captures on a target. Keys are a contract with scripts: add to them, never rename. */
public final class CaptureTables {
    /** A device of one host. */
    public record Row(Inventory inventory, Inventory.Device device) {
        @Nullable
        Object ofChip(Function<SmiReport.Chip, @Nullable Object> figure) {
            SmiReport.Chip chip = device.chip();
            return chip == null ? null : figure.apply(chip);
        }

        @Nullable
        Object ofMemory(Function<SmiReport.Use, Long> figure) {
            return ofChip(chip ->
                    Optional.ofNullable(chip.deviceMemoryMb()).map(figure).orElse(null));
        }
    }

    private CaptureTables() {}

    public static ResultTable<Row> devices(List<Inventory> hosts) {
        List<TableColumn<Row>> columns = List.of(
                text("host", hosts.size() > 1 ? "Host" : null, row -> row.inventory.host()),
                number("device", "Device", row -> row.device.id()),
                number("logical_id", "Logical", row -> row.device.logical()),
                text("name", "Name", row -> row.device.name()),
                text("health", "Health", row -> row.ofChip(SmiReport.Chip::health)),
                number("memory_used_mb", "Used MB", row -> row.ofMemory(SmiReport.Use::used)),
                number("memory_total_mb", "Total MB", row -> row.ofMemory(SmiReport.Use::total)),
                number("busy_percent", "Busy %", row -> row.ofChip(SmiReport.Chip::busyPercent)),
                number("power_w", "Watts", row -> row.ofChip(SmiReport.Chip::powerW)),
                number("temperature_c", "°C", row -> row.ofChip(SmiReport.Chip::temperatureC)),
                text("visible", "Visible", row -> row.device.visible()),
                text("pids", "Processes", row -> row.device.pids()),
                number("card", null, row -> row.ofChip(SmiReport.Chip::card)),
                number("chip", null, row -> row.ofChip(SmiReport.Chip::chip)),
                text("bus", null, row -> row.ofChip(SmiReport.Chip::bus)),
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
                                .map(note -> new Note(host.devices().isEmpty() ? "no_devices" : "devices", note)))
                        .distinct()
                        .toList());
    }

    public static ResultTable<Outcome.Item> onTarget(Outcome outcome) {
        return ResultTable.of(
                List.of(
                        text("host", "Host", Outcome.Item::host),
                        text("status", "Status", item -> item.parsed() ? "parsed" : "raw"),
                        bytes("bytes", "Size", Outcome.Item::bytes),
                        text("path", "Path", Outcome.Item::path)),
                outcome.captures());
    }
}
