package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.devices.VisibleDevices;
import dev.ridgeline.capture.machine.SupervisedCommand;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** msprof launches the job. Its exit status says nothing of the job's, nor of the export. */
final class LaunchDriver extends CaptureDriver {
    private final JobScript job;
    private final Map<CaptureHost, Msprof> tools = new ConcurrentHashMap<>();

    LaunchDriver(CaptureRequest request, CaptureControl control) {
        super(request, control);
        job = new JobScript(request);
    }

    @Override
    public void checkRequest() {
        Msprof.warnOfWhatItLacks(request, control.listener);
    }

    @Override
    public void check(CaptureHost host) {
        toolOn(host).readSupportedOptions(host, request, control.listener);
        job.check(host);
        if (request.has(CaptureSetting.DEVICES) && host.index == 0) {
            control.listener.warn(WarningCode.VISIBLE_DEVICES, "capture.visible_devices", VisibleDevices.VARIABLE);
        }
    }

    @Override
    public List<ScriptStep> steps(CaptureHost host) {
        List<String> command = new ArrayList<>(List.of("msprof", "--output=" + host.folder));
        command.addAll(toolOn(host).options(request));
        command.add((toolOn(host).takesProgramLast() ? "" : "--application=") + JobScript.fileOn(host));
        return List.of(
                job.writing(host, List.of()),
                new ScriptStep(Message.of("capture.script_record"), JobScript.guarding(host, command)));
    }

    @Override
    public void record(List<CaptureHost> hosts) {
        hosts.forEach(host -> host.machine.require(
                Message.of("capture.write_script"), steps(host).get(0).script()));
        control.all(hosts, host -> {
            Msprof tool = toolOn(host);
            try (SupervisedCommand msprof = new SupervisedCommand(
                    host.machine,
                    steps(host).get(1).script(),
                    control.linesOf(host).andThen(tool::readOutputLine))) {
                int status = control.supervise(msprof);
                if (!tool.jobFailure().isEmpty() && !control.isStopped()) {
                    control.listener.warn(
                            WarningCode.JOB_FAILED, "capture.job_failed_on", host.machine.name(), tool.jobFailure());
                }
                if (status != 0 || !tool.jobFailure().isEmpty()) {
                    control.stop();
                }
                return status;
            }
        });
    }

    @Override
    public Message likelyCauseOfNoCapture() {
        return Message.sentences(Stream.concat(
                        tools.values().stream().map(Msprof::errorSummary).distinct(),
                        Stream.of(Message.of(
                                request.has(CaptureSetting.DELAY) ? "capture.use_npu_after_delay" : "capture.use_npu")))
                .toArray());
    }

    private Msprof toolOn(CaptureHost host) {
        return tools.computeIfAbsent(host, unseen -> new Msprof());
    }
}
