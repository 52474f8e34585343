package dev.ridgeline.capture.session;

import dev.ridgeline.capture.drivers.CaptureDriver;
import dev.ridgeline.capture.drivers.CaptureHost;
import dev.ridgeline.capture.drivers.ScriptStep;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.machine.SupervisedCommand;
import dev.ridgeline.capture.settings.CaptureMethod;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A capture's steps as text, made from the very commands that would be sent. */
final class DryRunScript {
    private DryRunScript() {}

    /** @param checked whether the targets were asked, so that their raw captures and the shell's set-up can be given too */
    static String of(
            CaptureRequest request, CaptureDriver driver, List<CaptureHost> hosts, boolean checked, Language language) {
        StringBuilder text = new StringBuilder();
        for (CaptureHost host : hosts) {
            text.append(Message.of(
                                    "capture.script_host",
                                    host.machine.name(),
                                    ShellQuoting.join(host.machine.shell()),
                                    host.machine.preamble())
                            .in(language)
                    + "\n");
            if (driver.records()) {
                text.append(ShellQuoting.script("mkdir -p -- %s\n", host.folder));
            }
            for (ScriptStep step : Stream.concat(
                            driver.steps(host).stream(), afterwards(request, driver, host, checked).stream())
                    .toList()) {
                text.append("# ")
                        .append(step.comment().in(language))
                        .append('\n')
                        .append(step.script())
                        .append(step.script().isEmpty() ? "" : "\n");
            }
            text.append('\n');
        }
        if (checked
                && Pattern.compile("(?m)^(guarded|attended|posted_if_left) ")
                        .matcher(text)
                        .find()) {
            text.append(Message.of("capture.script_functions").in(language) + "\n")
                    .append(SupervisedCommand.functions())
                    .append('\n');
        }
        return text.toString().stripTrailing() + "\n";
    }

    private static List<ScriptStep> afterwards(
            CaptureRequest request, CaptureDriver driver, CaptureHost host, boolean checked) {
        List<ScriptStep> steps = new ArrayList<>();
        List<RemoteCapture> there = checked && !driver.records() ? existingOn(host) : List.of();
        if (request.method() == CaptureMethod.VERL && !driver.records() && !request.has(CaptureSetting.COLLECT)) {
            return steps;
        }
        if (request.method() != CaptureMethod.FETCH) {
            List<String> raw = there.stream()
                    .filter(capture -> !capture.parsed())
                    .map(RemoteCapture::folder)
                    .toList();
            List<String> kinds = switch (request.method()) {
                case RUN, ATTACH -> List.of("/PROF_*");
                case PARSE -> List.of("/PROF_*", "/*_ascend_pt");
                default -> List.of("/*_ascend_pt");
            };
            for (String folder :
                    there.isEmpty() ? kinds.stream().map(host.folder::concat).toList() : raw) {
                RawCaptureParser.scriptFor(folder, request)
                        .ifPresent(script -> steps.add(new ScriptStep(
                                Message.of(there.isEmpty() ? "capture.script_each_raw" : "capture.script_parse"),
                                script)));
            }
        }
        if (request.method() != CaptureMethod.PARSE || request.has(CaptureSetting.THEN_FETCH)) {
            steps.add(new ScriptStep(
                    Message.of(host.machine.sharesFiles() ? "capture.script_import" : "capture.script_download"),
                    host.machine.sharesFiles()
                            ? ""
                            : there.stream()
                                    .filter(RemoteCapture::parsed)
                                    .flatMap(capture -> capture.files().stream()
                                            .map(file -> CaptureDownload.scriptFor(capture, file, 0)))
                                    .collect(Collectors.joining("\n"))));
        }
        return steps;
    }

    private static List<RemoteCapture> existingOn(CaptureHost host) {
        try {
            return RemoteCapture.allOn(host);
        } catch (CaptureException warnedOfAlready) {
            return List.of();
        }
    }
}
