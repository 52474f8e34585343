package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.devices.VisibleDevices;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Words;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The user's command as an executable file, because msprof would split its words and drop the empty ones. */
final class JobScript {
    private final Request request;
    private final Map<Host, String> directories = new HashMap<>();

    JobScript(Request request) {
        this.request = request;
    }

    void check(Host host) {
        String directory = host.resolve(request.has(Setting.DIRECTORY) ? request.text(Setting.DIRECTORY) : ".");
        directories.put(host, directory);
        List<String> command = request.words(Setting.COMMAND);
        if (command.isEmpty()) {
            return;
        }
        int status = host.machine
                .run(Words.script("cd -- %s || exit 2; export RIDGELINE_JOB= ", directory)
                        + Words.join(request.words(Setting.ENVIRONMENT))
                        + Words.script("; [ -x \"$(type -P -- %s)\" ]", command.get(0)))
                .status();
        if (status != 0) {
            throw new CaptureException(
                    status == 2
                            ? "There is no folder %s on %s. Correct --cwd.".formatted(directory, host.machine.name())
                            : "%s is no program that can be run from %s on %s. Give its path, or its interpreter first; no login profile is read."
                                    .formatted(command.get(0), directory, host.machine.name()));
        }
    }

    /** Empty if it is wherever the shell starts. */
    String directoryOn(Host host) {
        return directories.getOrDefault(host, request.text(Setting.DIRECTORY));
    }

    static String fileOn(Host host) {
        return host.file("run", ".sh");
    }

    Step writing(Host host, List<String> appended) {
        List<String> variables = new ArrayList<>(List.of("RIDGELINE_JOB=" + fileOn(host)));
        if (host.count > 1) {
            variables.addAll(List.of("RIDGELINE_NODE_RANK=" + host.index, "RIDGELINE_NODE_COUNT=" + host.count));
        }
        if (request.has(Setting.DEVICES)) {
            variables.add(VisibleDevices.VARIABLE + "=" + VisibleDevices.valueFor(request.numbers(Setting.DEVICES)));
        }
        variables.addAll(request.words(Setting.ENVIRONMENT));
        String text = "#!/bin/bash\nexport " + Words.join(variables) + "\n"
                + (directoryOn(host).isEmpty() ? "" : Words.script("cd -- %s || exit 126\n", directoryOn(host)))
                + "exec -- "
                + Words.join(Stream.concat(request.words(Setting.COMMAND).stream(), appended.stream())
                        .toList());
        return new Step(
                "Write the job's script:",
                Step.writing(fileOn(host), text) + Words.script("chmod 750 %s", fileOn(host)));
    }

    /** The command, with the script's processes as the ones to end. */
    static String guarding(Host host, List<String> command) {
        return Words.script("guarded %s %s ", fileOn(host), host.file("capture", ".log")) + Words.join(command);
    }
}
