package dev.ridgeline.capture.session;

import dev.ridgeline.capture.drivers.Driver;
import dev.ridgeline.capture.drivers.Host;
import dev.ridgeline.capture.drivers.Step;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Guarded;
import dev.ridgeline.capture.machine.Words;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Setting;
import dev.ridgeline.capture.settings.Way;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A capture's steps as text, made from the very commands that would be sent. */
final class Script {
    private Script() {}

    /** @param checked whether the targets were asked, so that their raw captures and the shell's set-up can be given too */
    static String of(Request request, Driver driver, List<Host> hosts, boolean checked) {
        StringBuilder text = new StringBuilder();
        for (Host host : hosts) {
            text.append("# On %s, each command is given to `%s` after: %s\n"
                    .formatted(host.machine.name(), Words.join(host.machine.shell()), host.machine.preamble()));
            if (driver.records()) {
                text.append(Words.script("mkdir -p -- %s\n", host.folder));
            }
            for (Step step : Stream.concat(
                            driver.steps(host).stream(), afterwards(request, driver, host, checked).stream())
                    .toList()) {
                text.append("# ")
                        .append(step.comment())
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
            text.append("# These functions end the profiler on a stop or a lost connection.\n")
                    .append(Guarded.functions())
                    .append('\n');
        }
        return text.toString().stripTrailing() + "\n";
    }

    private static List<Step> afterwards(Request request, Driver driver, Host host, boolean checked) {
        List<Step> steps = new ArrayList<>();
        List<Recorded> there = checked && !driver.records() ? existingOn(host) : List.of();
        if (request.way() == Way.VERL && !driver.records() && !request.has(Setting.COLLECT)) {
            return steps;
        }
        if (request.way() != Way.FETCH) {
            List<String> raw = there.stream()
                    .filter(capture -> !capture.parsed())
                    .map(Recorded::folder)
                    .toList();
            List<String> kinds = switch (request.way()) {
                case RUN, ATTACH -> List.of("/PROF_*");
                case PARSE -> List.of("/PROF_*", "/*_ascend_pt");
                default -> List.of("/*_ascend_pt");
            };
            for (String folder :
                    there.isEmpty() ? kinds.stream().map(host.folder::concat).toList() : raw) {
                Parser.scriptFor(folder, request)
                        .ifPresent(script -> steps.add(new Step(
                                there.isEmpty() ? "For each such capture that is still raw:" : "Parse:", script)));
            }
        }
        if (request.way() != Way.PARSE || request.has(Setting.THEN_FETCH)) {
            steps.add(new Step(
                    host.machine.sharesFiles()
                            ? "The parsed output is imported where it is."
                            : "The parsed output is downloaded and imported.",
                    host.machine.sharesFiles()
                            ? ""
                            : there.stream()
                                    .filter(Recorded::parsed)
                                    .flatMap(capture ->
                                            capture.files().stream().map(file -> Download.scriptFor(capture, file, 0)))
                                    .collect(Collectors.joining("\n"))));
        }
        return steps;
    }

    private static List<Recorded> existingOn(Host host) {
        try {
            return Recorded.allOn(host);
        } catch (CaptureException warnedOfAlready) {
            return List.of();
        }
    }
}
