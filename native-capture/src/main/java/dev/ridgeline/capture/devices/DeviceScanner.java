package dev.ridgeline.capture.devices;

import dev.ridgeline.capture.acl.DeviceProbe;
import dev.ridgeline.capture.devices.DeviceInventory.Counted;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.machine.TargetShell;
import dev.ridgeline.text.Message;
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
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(15);
    private static final Duration SLACK = Duration.ofSeconds(10);
    private static final Pattern COUNT = Pattern.compile("(?m)^\\((\\d{1,4}), 0\\)\\R(\\S+)?");
    private static final List<String> PYTHON_PROBE =
            List.of("python3", "-c", "import acl; print(acl.rt.get_device_count()); print(acl.get_soc_name())");
    private static final int NOT_FOUND = 127;
    private static final Set<Integer> TIMED_OUT = Set.of(124, 137);

    private final TargetShell machine;
    private final Duration timeout;
    private final List<Message> faults = new ArrayList<>();
    private final @Nullable Counted counted;
    private final List<String> nodes;
    private final @Nullable String visibility;

    /** @param cann the folder of set_env.sh; empty to search */
    public DeviceScanner(TargetShell bare, String cann) {
        this(bare, cann, DEFAULT_TIMEOUT);
    }

    DeviceScanner(TargetShell bare, String cann, Duration timeout) {
        this.timeout = timeout;
        String script = null;
        try {
            script = CannInstallation.find(bare, cann).script();
        } catch (CannInstallation.NotFound absent) {
            faults.add(absent.text());
        }
        machine = bare.sourcing(script);
        counted = (machine.sharesFiles() && faults.isEmpty() ? ask(DeviceProbe.command()) : Optional.<Counted>empty())
                .or(() -> ask(PYTHON_PROBE))
                .orElse(null);
        if (counted == null && faults.isEmpty()) {
            faults.add(Message.of("machine.no_acl_count"));
        }
        nodes = machine.run("ls /dev").lines();
        TargetShell.Output variable = machine.run("printenv " + VisibleDevices.VARIABLE);
        visibility = variable.status() == 0 ? variable.text().replaceFirst("\n$", "") : null;
    }

    public DeviceInventory scan() {
        Optional<TargetShell.Output> answer =
                limited("PATH=\"$PATH\":/usr/local/bin:/usr/local/sbin", List.of("npu-smi", "info"));
        NpuSmiReport smi =
                NpuSmiReport.parse(answer.map(TargetShell.Output::text).orElse(""));
        List<Message> notes = new ArrayList<>(faults);
        if (smi.chips().isEmpty()) {
            notes.add(answer.map(this::faultOf).orElse(tooSlow()));
        }
        DeviceInventory found = DeviceInventory.of(machine.name(), counted, nodes, smi, visibility, notes);
        return !found.devices().isEmpty()
                ? found
                : new DeviceInventory(
                        found.host(),
                        found.source(),
                        List.of(),
                        List.of(Message.of("machine.no_npu", machine.name(), Message.sentences(notes.toArray()))));
    }

    private Optional<Counted> ask(List<String> probe) {
        // The runtime's count is already filtered by the variable.
        return limited("-u " + VisibleDevices.VARIABLE, probe)
                .map(output -> COUNT.matcher(output.text()))
                .filter(Matcher::find)
                .map(match -> new Counted(
                        Integer.parseInt(match.group(1)), "None".equals(match.group(2)) ? null : match.group(2)))
                .filter(answer -> answer.count() > 0);
    }

    private Optional<TargetShell.Output> limited(String environment, List<String> command) {
        return machine.run(
                "exec env %s timeout -k 1 %d %s 2>&1 </dev/null"
                        .formatted(environment, timeout.toSeconds(), ShellQuoting.join(command)),
                "",
                timeout.plus(SLACK));
    }

    private Message faultOf(TargetShell.Output output) {
        if (output.status() == NOT_FOUND) {
            return Message.of("machine.no_smi");
        }
        return TIMED_OUT.contains(output.status())
                ? tooSlow()
                : Message.of(
                        "machine.smi_no_chip",
                        output.lines().stream()
                                .filter(line -> !line.isBlank())
                                .findFirst()
                                .map(line -> Message.verbatim(line.strip()))
                                .orElse(Message.of("machine.printed_nothing")));
    }

    private Message tooSlow() {
        return Message.of("machine.smi_slow", timeout.toSeconds());
    }
}
