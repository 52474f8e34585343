package dev.ridgeline.capture.devices;

import dev.ridgeline.capture.acl.DeviceProbe;
import dev.ridgeline.capture.machine.Machine;
import dev.ridgeline.capture.machine.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks a machine for its NPUs. The runtime is asked once; npu-smi each time, since its figures change. */
public final class DeviceScanner {
    private static final Duration USUAL_PATIENCE = Duration.ofSeconds(15);
    private static final Duration SLACK = Duration.ofSeconds(10);
    private static final Pattern COUNT = Pattern.compile("(?m)^\\((\\d{1,4}), 0\\)\\R(\\S+)?");
    private static final List<String> PYTHON_PROBE =
            List.of("python3", "-c", "import acl; print(acl.rt.get_device_count()); print(acl.get_soc_name())");
    private static final int NOT_FOUND = 127;
    private static final Set<Integer> TIMED_OUT = Set.of(124, 137);

    private final Machine machine;
    private final Duration patience;
    private final List<String> faults = new ArrayList<>();
    private final Inventory.@Nullable Counted counted;
    private final List<String> nodes;
    private final @Nullable String visibility;

    /** @param cann the folder of set_env.sh; empty to search */
    public DeviceScanner(Machine bare, String cann) {
        this(bare, cann, USUAL_PATIENCE);
    }

    DeviceScanner(Machine bare, String cann, Duration patience) {
        this.patience = patience;
        String script = null;
        try {
            script = Toolkit.find(bare, cann).script();
        } catch (Toolkit.NotFound absent) {
            faults.add(String.valueOf(absent.getMessage()));
        }
        machine = bare.sourcing(script);
        counted = (machine.sharesFiles() && faults.isEmpty()
                        ? ask(DeviceProbe.command())
                        : Optional.<Inventory.Counted>empty())
                .or(() -> ask(PYTHON_PROBE))
                .orElse(null);
        if (counted == null && faults.isEmpty()) {
            faults.add("ACL gave no count of devices, so the driver may be missing or out of order.");
        }
        nodes = machine.run("ls /dev").lines();
        Machine.Output variable = machine.run("printenv " + VisibleDevices.VARIABLE);
        visibility = variable.status() == 0 ? variable.text().replaceFirst("\n$", "") : null;
    }

    public Inventory scan() {
        Optional<Machine.Output> answer =
                limited("PATH=\"$PATH\":/usr/local/bin:/usr/local/sbin", List.of("npu-smi", "info"));
        SmiReport smi = SmiReport.parse(answer.map(Machine.Output::text).orElse(""));
        List<String> notes = new ArrayList<>(faults);
        if (smi.chips().isEmpty()) {
            notes.add(answer.map(this::faultOf).orElse(tooSlow()));
        }
        Inventory found = Inventory.of(machine.name(), counted, nodes, smi, visibility, notes);
        return !found.devices().isEmpty()
                ? found
                : new Inventory(
                        found.host(),
                        found.source(),
                        List.of(),
                        List.of("No NPU was found on %s: there is no /dev/davinciN. %s"
                                .formatted(machine.name(), String.join(" ", notes))));
    }

    private Optional<Inventory.Counted> ask(List<String> probe) {
        // The runtime's count is already filtered by the variable.
        return limited("-u " + VisibleDevices.VARIABLE, probe)
                .map(output -> COUNT.matcher(output.text()))
                .filter(Matcher::find)
                .map(match -> new Inventory.Counted(
                        Integer.parseInt(match.group(1)), "None".equals(match.group(2)) ? null : match.group(2)))
                .filter(answer -> answer.count() > 0);
    }

    private Optional<Machine.Output> limited(String environment, List<String> command) {
        return machine.run(
                "exec env %s timeout -k 1 %d %s 2>&1 </dev/null"
                        .formatted(environment, patience.toSeconds(), Words.join(command)),
                "",
                patience.plus(SLACK));
    }

    private String faultOf(Machine.Output output) {
        if (output.status() == NOT_FOUND) {
            return "npu-smi is not installed, so health and memory are not known.";
        }
        return TIMED_OUT.contains(output.status())
                ? tooSlow()
                : "npu-smi listed no chip: %s."
                        .formatted(output.lines().stream()
                                .filter(line -> !line.isBlank())
                                .findFirst()
                                .orElse("it printed nothing")
                                .strip());
    }

    private String tooSlow() {
        return "npu-smi gave no answer within %d s, so health and memory are not known."
                .formatted(patience.toSeconds());
    }
}
