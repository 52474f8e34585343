package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.TargetShell;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options and the messages of one host's msprof. */
final class Msprof {
    private static final Pattern JOB_FAILED =
            Pattern.compile("exception has occurred in process App, return code: (Unknown error (\\d{1,9}))?");
    private static final int KEPT_ERRORS = 3;

    private final List<String> errors = new CopyOnWriteArrayList<>();
    private String help = "";
    private volatile Message jobFailure = Message.EMPTY;

    void readSupportedOptions(CaptureHost host, CaptureRequest request, CaptureListener listener) {
        TargetShell.Output answer =
                host.machine.run("command -v msprof >/dev/null || exit 127; msprof --help </dev/null 2>&1");
        if (answer.status() == 127) {
            throw new CaptureException("capture.no_msprof", host.machine.name());
        }
        help = answer.text();
        wanted(request).stream()
                .filter(option -> !knows(option))
                .forEach(option -> listener.warn(
                        WarningCode.OPTION_DROPPED, "capture.option_dropped", host.machine.name(), option));
    }

    /** What only a framework's own profiler records. */
    static void warnOfWhatItLacks(CaptureRequest request, CaptureListener listener) {
        if (request.text(CaptureSetting.PRESET).equals("fusion")) {
            listener.warn(WarningCode.NO_GRADIENT_SIZES, "capture.no_gradient_sizes");
        }
        if (request.text(CaptureSetting.PRESET).equals("host")) {
            listener.warn(WarningCode.NOT_RECORDABLE, "capture.no_frames");
        }
        if (request.recordsRanges()) {
            listener.warn(WarningCode.NOT_RECORDABLE, "capture.no_torch_ranges");
        }
    }

    List<String> options(CaptureRequest request) {
        return wanted(request).stream().filter(this::knows).toList();
    }

    /** The newer form; --application splits at spaces and is marked for removal. */
    boolean takesProgramLast() {
        return help.isEmpty() || help.contains("[msprof arguments] <app>");
    }

    void readOutputLine(String line) {
        Matcher failed = JOB_FAILED.matcher(line);
        if (failed.find()) {
            // The number is the raw wait status.
            jobFailure = failed.group(2) == null
                    ? Message.of("capture.signalled")
                    : Message.of("capture.failed_status", Integer.parseInt(failed.group(2)) / 256);
        } else if (errors.size() < KEPT_ERRORS
                && (line.matches("(> )*\\[ERROR] [A-Za-z].*")
                        || line.contains("unrecognized option")
                        || line.contains("did not create socket"))) {
            errors.add(line.replaceFirst("^(> )*", ""));
        }
    }

    /** Empty if the job ended well. */
    Message jobFailure() {
        return jobFailure;
    }

    /** Sentences; empty if it made no complaint. */
    Message errorSummary() {
        return Message.sentences(
                jobFailure.isEmpty() ? null : Message.of("capture.job_ended", jobFailure),
                errors.isEmpty() ? null : Message.of("capture.msprof_said", String.join(" ", errors)));
    }

    private boolean knows(String option) {
        return !help.contains("--output")
                || Pattern.compile(option.substring(0, option.indexOf('=')) + "(?![\\w-])")
                        .matcher(help)
                        .find();
    }

    private static List<String> wanted(CaptureRequest request) {
        List<String> options = new ArrayList<>(List.of("--task-time=l" + request.text(CaptureSetting.LEVEL)));
        if (request.text(CaptureSetting.LEVEL).equals("2")) {
            options.addAll(List.of("--runtime-api=on", "--aicpu=on"));
        }
        if (request.has(CaptureSetting.METRICS)) {
            options.addAll(List.of("--ai-core=on", "--aic-metrics=" + request.text(CaptureSetting.METRICS)));
        }
        if (request.recordsRanges()) {
            options.add("--msproftx=on");
        }
        new EnumMap<>(Map.of(
                        CaptureSetting.MSTX_INCLUDE,
                        "--mstx-domain-include=",
                        CaptureSetting.MSTX_EXCLUDE,
                        "--mstx-domain-exclude=",
                        CaptureSetting.DELAY,
                        "--delay=",
                        CaptureSetting.LIMIT,
                        "--duration="))
                .forEach((setting, option) ->
                        options.addAll(request.has(setting) ? List.of(option + request.text(setting)) : List.of()));
        if (request.text(CaptureSetting.EXPORT).equals("db")) {
            options.add("--type=db");
        }
        return options;
    }
}
