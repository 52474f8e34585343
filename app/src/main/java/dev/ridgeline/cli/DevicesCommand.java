package dev.ridgeline.cli;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.bridge.CaptureTables;
import dev.ridgeline.capture.devices.DeviceScanner;
import dev.ridgeline.capture.devices.Inventory;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Machine;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.Warning;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;

@CommandLine.Command(
        name = "devices",
        sortOptions = false,
        description = "List the NPUs of this machine, or of those behind SSH.")
final class DevicesCommand extends Subcommand {
    @CommandLine.Mixin
    private SiteOptions where = new SiteOptions();

    @CommandLine.Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(Ridgeline ridgeline) {
        List<Inventory> found = new ArrayList<>();
        List<Warning> failures = new ArrayList<>();
        List<Machine> machines = where.site().machines(new TerminalPrompts(console()));
        for (Machine machine : machines) {
            try {
                found.add(new DeviceScanner(machine, where.site().cann()).scan());
            } catch (CaptureException unreachable) {
                if (machines.size() == 1) {
                    throw unreachable;
                }
                failures.add(new Note("input_failed", String.valueOf(unreachable.getMessage())));
            } finally {
                machine.target().close();
            }
        }
        output.write(CaptureTables.devices(found).withWarningsFirst(failures), console());
        return failures.isEmpty()
                ? ExitStatus.DONE
                : found.isEmpty() ? ExitStatus.NOTHING_DONE : ExitStatus.SOME_FAILED;
    }
}
