package dev.ridgeline.capture.devices;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The NPUs of one machine.
 *
 * @param source what counted them: {@code acl}, {@code dev} or {@code npu-smi}
 * @param notes what failed or is doubtful, and why there are none
 */
public record DeviceInventory(Message host, String source, List<Device> devices, List<Message> notes) {
    /**
     * @param id as the driver numbers it
     * @param logical its place among the machine's devices, by which a process selects it
     */
    public record Device(
            int id,
            int logical,
            @Nullable String name,
            boolean visible,
            NpuSmiReport.@Nullable Chip chip,
            List<Long> pids) {}

    /** What the runtime reports, before any device is hidden. */
    record Counted(int count, @Nullable String socName) {}

    /**
     * @param nodes the names in /dev
     * @param visibility the variable's value; null if it is not set
     */
    static DeviceInventory of(
            Message host,
            @Nullable Counted acl,
            List<String> nodes,
            NpuSmiReport smi,
            @Nullable String visibility,
            List<Message> faults) {
        List<Integer> inDev = nodes.stream()
                .filter(name -> name.matches("davinci\\d{1,9}"))
                .map(name -> Integer.valueOf(name.substring("davinci".length())))
                .sorted()
                .toList();
        List<Integer> inSmi =
                smi.chips().stream().map(NpuSmiReport.Chip::device).toList();
        int count = acl != null ? acl.count : !inDev.isEmpty() ? inDev.size() : inSmi.size();
        List<Integer> ids = inSmi.size() == count
                ? inSmi
                : inDev.size() == count
                        ? inDev
                        : IntStream.range(0, count).boxed().toList();
        List<Integer> usable = VisibleDevices.usable(visibility, count);
        List<Device> devices = new ArrayList<>();
        for (int logical = 0; logical < count; logical++) {
            int listed = inSmi.size() == count ? logical : inSmi.indexOf(ids.get(logical));
            NpuSmiReport.Chip chip = listed < 0 ? null : smi.chips().get(listed);
            String name = acl != null && acl.socName != null ? acl.socName : chip == null ? null : chip.name();
            devices.add(new Device(ids.get(logical), logical, name, usable.contains(logical), chip, pidsOn(chip, smi)));
        }
        List<Message> notes = new ArrayList<>(faults);
        List<String> items = requireNonNullElse(VisibleDevices.listed(visibility), List.of());
        if (count > 0 && usable.size() < items.size()) {
            notes.add(Message.of(
                    "machine.visibility",
                    VisibleDevices.VARIABLE,
                    visibility,
                    usable.isEmpty()
                            ? Message.of("machine.no_device")
                            : Message.of("machine.only_devices", VisibleDevices.valueFor(usable))));
        }
        if (!inSmi.isEmpty() && inSmi.size() != count) {
            notes.add(Message.of("machine.smi_mismatch", inSmi.size(), count));
        }
        return new DeviceInventory(host, acl != null ? "acl" : !inDev.isEmpty() ? "dev" : "npu-smi", devices, notes);
    }

    private static List<Long> pidsOn(NpuSmiReport.@Nullable Chip chip, NpuSmiReport smi) {
        return smi.processes().stream()
                .filter(process -> chip != null && process.card() == chip.card() && process.chip() == chip.chip())
                .map(NpuSmiReport.DeviceProcess::pid)
                .toList();
    }
}
