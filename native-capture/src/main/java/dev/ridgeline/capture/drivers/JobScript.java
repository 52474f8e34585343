package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.devices.VisibleDevices;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The user's command as an executable file, because msprof would split its words and drop the empty ones. */
final class JobScript {
    private final CaptureRequest request;
    private final Map<CaptureHost, String> directories = new HashMap<>();

    JobScript(CaptureRequest request) {
        this.request = request;
    }

    void check(CaptureHost host) {
        String directory =
                host.resolve(request.has(CaptureSetting.DIRECTORY) ? request.text(CaptureSetting.DIRECTORY) : ".");
        directories.put(host, directory);
        List<String> command = request.words(CaptureSetting.COMMAND);
        if (command.isEmpty()) {
            return;
        }
        int status = host.machine
                .run(ShellQuoting.script("cd -- %s || exit 2; export RIDGELINE_JOB= ", directory)
                        + ShellQuoting.join(request.words(CaptureSetting.ENVIRONMENT))
                        + ShellQuoting.script("; [ -x \"$(type -P -- %s)\" ]", command.get(0)))
                .status();
        if (status != 0) {
            throw new CaptureException(
                    status == 2
                            ? Message.of("capture.no_cwd", directory, host.machine.name())
                            : Message.of("capture.not_a_program", command.get(0), directory, host.machine.name()));
        }
    }

    /** Empty if it is wherever the shell starts. */
    String directoryOn(CaptureHost host) {
        return directories.getOrDefault(host, request.text(CaptureSetting.DIRECTORY));
    }

    static String fileOn(CaptureHost host) {
        return host.file("run", ".sh");
    }

    ScriptStep writing(CaptureHost host, List<String> appended) {
        List<String> variables = new ArrayList<>(List.of("RIDGELINE_JOB=" + fileOn(host)));
        if (host.count > 1) {
            variables.addAll(List.of("RIDGELINE_NODE_RANK=" + host.index, "RIDGELINE_NODE_COUNT=" + host.count));
        }
        if (request.has(CaptureSetting.DEVICES)) {
            variables.add(
                    VisibleDevices.VARIABLE + "=" + VisibleDevices.valueFor(request.numbers(CaptureSetting.DEVICES)));
        }
        variables.addAll(request.words(CaptureSetting.ENVIRONMENT));
        String text = "#!/bin/bash\nexport " + ShellQuoting.join(variables) + "\n"
                + (directoryOn(host).isEmpty() ? "" : ShellQuoting.script("cd -- %s || exit 126\n", directoryOn(host)))
                + "exec -- "
                + ShellQuoting.join(Stream.concat(request.words(CaptureSetting.COMMAND).stream(), appended.stream())
                        .toList());
        return new ScriptStep(
                Message.of("capture.script_write"),
                ScriptStep.writing(fileOn(host), text) + ShellQuoting.script("chmod 750 %s", fileOn(host)));
    }

    /** The command, with the script's processes as the ones to end. */
    static String guarding(CaptureHost host, List<String> command) {
        return ShellQuoting.script("guarded %s %s ", fileOn(host), host.file("capture", ".log"))
                + ShellQuoting.join(command);
    }
}
