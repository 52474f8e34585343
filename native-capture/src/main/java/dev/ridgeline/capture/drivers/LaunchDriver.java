package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.devices.VisibleDevices;
import dev.ridgeline.capture.machine.Guarded;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** msprof launches the job. Its exit status says nothing of the job's, nor of the export. */
final class LaunchDriver extends Driver {
    private final JobScript job;
    private final Map<Host, Msprof> tools = new ConcurrentHashMap<>();

    LaunchDriver(Request request, Control control) {
        super(request, control);
        job = new JobScript(request);
    }

    @Override
    public void check(Host host) {
        toolOn(host).learn(host, request, control.journal);
        job.check(host);
        if (request.has(Setting.DEVICES) && host.index == 0) {
            control.journal.warn(
                    "visible_devices",
                    "The vendor does not support %s together with profiling. Captures may bear the devices' ids from before renumbering."
                            .formatted(VisibleDevices.VARIABLE));
        }
    }

    @Override
    public List<Step> steps(Host host) {
        List<String> command = new ArrayList<>(List.of("msprof", "--output=" + host.folder));
        command.addAll(toolOn(host).options(request));
        command.add((toolOn(host).takesProgramLast() ? "" : "--application=") + JobScript.fileOn(host));
        return List.of(
                job.writing(host, List.of()),
                new Step("Record until the job ends; a stop sends SIGINT:", JobScript.guarding(host, command)));
    }

    @Override
    public void record(List<Host> hosts) {
        hosts.forEach(host -> host.machine.require(
                "write the job's script", steps(host).get(0).script()));
        control.all(hosts, host -> {
            Msprof tool = toolOn(host);
            try (Guarded msprof = new Guarded(
                    host.machine,
                    steps(host).get(1).script(),
                    control.linesOf(host).andThen(tool::hear))) {
                int status = control.supervise(msprof);
                if (!tool.jobFailure().isEmpty() && !control.isStopped()) {
                    control.journal.warn(
                            "job_failed",
                            "The job on %s %s, so the capture may end early."
                                    .formatted(host.machine.name(), tool.jobFailure()));
                }
                if (status != 0 || !tool.jobFailure().isEmpty()) {
                    control.stop();
                }
                return status;
            }
        });
    }

    @Override
    public String whyNothing() {
        return tools.values().stream().map(Msprof::complaints).distinct().collect(Collectors.joining())
                + "The job must use the NPU" + (request.has(Setting.DELAY) ? ", and outlast --delay." : ".");
    }

    private Msprof toolOn(Host host) {
        return tools.computeIfAbsent(host, unseen -> new Msprof());
    }
}
