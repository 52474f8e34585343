package dev.ridgeline.cli;

import dev.ridgeline.bridge.DeviceAndCaptureTables;
import dev.ridgeline.capture.devices.DeviceInventory;
import dev.ridgeline.capture.devices.DeviceScanner;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.TargetShell;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "devices", sortOptions = false)
final class DevicesCommand extends Subcommand {
    @Mixin
    private HostOptions where = new HostOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(CommandContext context) {
        List<DeviceInventory> found = new ArrayList<>();
        List<Warning> failures = new ArrayList<>();
        List<TargetShell> machines = where.site().machines(new TerminalPrompts(console()));
        for (TargetShell machine : machines) {
            try {
                found.add(new DeviceScanner(machine, where.site().cann()).scan());
            } catch (CaptureException unreachable) {
                if (machines.size() == 1) {
                    throw unreachable;
                }
                failures.add(new Note(WarningCode.INPUT_FAILED, Message.reason(unreachable)));
            } finally {
                machine.target.close();
            }
        }
        output.write(DeviceAndCaptureTables.devices(found).withWarningsFirst(failures), console());
        return failures.isEmpty()
                ? ExitStatus.DONE
                : found.isEmpty() ? ExitStatus.NOTHING_DONE : ExitStatus.SOME_FAILED;
    }
}
